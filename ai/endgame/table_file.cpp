#include "ai/endgame/table_file.hpp"

#include <sys/mman.h>

#include <array>
#include <cstring>

#include "battisi/engine/random.hpp"
#include "os/open_file.hpp"

namespace battisi::ai {
namespace {

struct Header {
  std::array<char, 16> format{"battisi table 1"};
  std::uint64_t checksum = 0;
};

// Each step is a bijection, so damage to any one word changes the sum.
std::uint64_t checksum_of(std::span<const std::uint8_t> bytes) {
  std::uint64_t sum = bytes.size();
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    sum = scramble(sum ^ word);
  }
  for (const std::uint8_t byte : bytes) sum = scramble(sum ^ byte);
  return sum;
}

}  // namespace

std::filesystem::path table_path(const std::filesystem::path& folder, int beads) {
  return folder / ("endgames-" + std::to_string(beads) + ".bin");
}

Expected<MappedTable> map_table(const std::filesystem::path& path, std::size_t positions) try {
  const os::OpenFile file{path, O_RDONLY | O_NONBLOCK};
  const std::size_t size = sizeof(Header) + positions;
  if (::lseek(file.descriptor(), 0, SEEK_END) != static_cast<off_t>(size)) {
    return Problem{path.string() + " is damaged: it should have " + std::to_string(size) +
                   " bytes"};
  }
  void* const start = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file.descriptor(), 0);
  file.check(start != MAP_FAILED, "map");
  const MappedTable table{static_cast<const std::uint8_t*>(start) + sizeof(Header),
                          [start, size](const std::uint8_t*) { ::munmap(start, size); }};
  Header header;
  std::memcpy(&header, start, sizeof header);
  if (header.format != Header{}.format) {
    return Problem{path.string() + " is damaged, or from another version of Battisi"};
  }
  if (header.checksum != checksum_of({table.get(), positions})) {
    return Problem{path.string() + " is damaged: its checksum is wrong"};
  }
  ::madvise(start, size, MADV_DONTNEED);  // Only the pages that games reach need stay resident.
  return table;
} catch (const std::system_error& error) {
  return Problem{error.what()};
}

void write_table(const std::filesystem::path& path, std::span<const std::uint8_t> endings) {
  const std::filesystem::path draft = path.string() + ".part";
  const os::OpenFile file{draft, O_WRONLY | O_CREAT | O_TRUNC};
  try {
    const Header header{.checksum = checksum_of(endings)};
    file.write(std::as_bytes(std::span{&header, 1}));
    file.write(std::as_bytes(endings));
    file.sync();
    std::filesystem::rename(draft, path);
  } catch (const std::system_error&) {
    ::unlink(draft.c_str());  // A full disk needs the room back.
    throw;
  }
}

}  // namespace battisi::ai
