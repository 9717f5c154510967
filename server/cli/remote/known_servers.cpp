#include "server/cli/remote/known_servers.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include "battisi/engine/text.hpp"

namespace battisi::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array columns{&Visit::server_id, &Visit::address, &Visit::pin, &Visit::name,
                             &Visit::token};

class File {
 public:
  File(const fs::path& path, int flags)
      : path_(path), descriptor_(open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    check(descriptor_ >= 0);
  }
  ~File() { close(descriptor_); }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  void lock() const { check(flock(descriptor_, LOCK_EX) == 0); }

  void write_durably(std::string_view text) const {
    while (!text.empty()) {
      const auto written = write(descriptor_, text.data(), text.size());
      check(written > 0);
      text.remove_prefix(static_cast<std::size_t>(written));
    }
    check(fsync(descriptor_) == 0);
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) throw std::system_error{errno, std::generic_category(), path_.string()};
  }

  fs::path path_;
  int descriptor_;
};

std::string text_of(const std::vector<Visit>& visits) {
  std::string text;
  for (const Visit& visit : visits) {
    for (const auto column : columns) text.append(printable(visit.*column)).append("\t");
    text.back() = '\n';
  }
  return text;
}

}  // namespace

fs::path visits_file() {
  const fs::path tail = "battisi-client/servers";
  if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && state[0] == '/')
    return state / tail;
  const char* home = std::getenv("HOME");
  if (const passwd* user = home == nullptr ? getpwuid(getuid()) : nullptr) home = user->pw_dir;
  return fs::path{home == nullptr ? "/" : home} / ".local/state" / tail;
}

std::vector<Visit> read_visits(const fs::path& file) {
  std::vector<Visit> visits;
  std::ifstream in{file};
  for (std::string line; visits.size() < max_visits && std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::istringstream fields{line + '\t'};
    Visit visit;
    for (const auto column : columns) std::getline(fields, visit.*column, '\t');
    if (fields) visits.push_back(std::move(visit));
  }
  return visits;
}

void record_visit(const fs::path& file, Visit visit) {
  fs::create_directories(file.parent_path());
  const File folder{file.parent_path(), O_RDONLY | O_DIRECTORY};
  folder.lock();  // Two players may start at once, in two terminals.

  std::vector<Visit> visits = read_visits(file);
  for (Visit& earlier : visits) {
    if (earlier.server_id != visit.server_id) continue;
    if (visit.pin.empty()) visit.pin = earlier.pin;
    earlier.pin = visit.pin;
  }
  std::erase_if(visits, [&](const Visit& earlier) {
    return earlier.server_id == visit.server_id && earlier.name == visit.name;
  });
  visits.insert(visits.begin(), std::move(visit));
  visits.resize(std::min(visits.size(), max_visits));

  const fs::path draft = file.string() + ".new";
  File{draft, O_WRONLY | O_CREAT | O_TRUNC}.write_durably(text_of(visits));
  fs::rename(draft, file);
}

}  // namespace battisi::cli
