#include "server/store/tables/packing.hpp"

#include "server/store/sqlite.hpp"

namespace battisi::store {
namespace {

constexpr std::uint64_t more_follows = 0x80;

[[noreturn]] void damaged() { throw damage("its moves cannot be read"); }

std::uint32_t take(std::string_view& bytes) {
  const std::uint64_t number = take_number(bytes);
  if (!std::in_range<std::uint32_t>(number)) damaged();
  return static_cast<std::uint32_t>(number);
}

}  // namespace

void put_number(std::string& bytes, std::uint64_t number) {
  for (; number >= more_follows; number >>= 7) bytes += static_cast<char>(number | more_follows);
  bytes += static_cast<char>(number);
}

std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & ~more_follows) << shift;
    if (byte < more_follows) return number;
  }
  damaged();
}

std::string packed(std::span<const records::TimedAction> actions) {
  std::string bytes;
  for (const auto& [action, ms, nodes] : actions) {
    put_number(bytes, action.hop ? static_cast<std::uint32_t>(action.hop->from.number()) : 0);
    put_number(bytes, action.hop ? static_cast<std::uint32_t>(action.hop->to.number()) : 0);
    put_number(bytes, ms);
    put_number(bytes, nodes);
  }
  return bytes;
}

void unpack(std::string_view bytes, std::vector<records::TimedAction>& actions) {
  while (!bytes.empty()) {
    const std::uint32_t from_number = take(bytes);
    const std::uint32_t to_number = take(bytes);
    records::TimedAction timed{Action::end_chain(), take(bytes), take(bytes)};
    if (from_number != 0 || to_number != 0) {
      const auto from = Point::from_number(from_number);
      const auto to = Point::from_number(to_number);
      if (!from || !to) damaged();
      timed.action.hop = Hop{*from, *to};
    }
    actions.push_back(timed);
  }
}

}  // namespace battisi::store
