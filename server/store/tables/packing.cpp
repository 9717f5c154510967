#include "server/store/tables/packing.hpp"

#include <array>

#include "server/store/sqlite.hpp"

namespace battisi::store {
namespace {

constexpr std::uint64_t more_follows = 0x80;

[[noreturn]] void damaged() { throw damage("its moves cannot be read"); }

constexpr auto points_by_number = [] {
  std::array<std::optional<Point>, grid_cells> points;
  for (const Point point : PointsOf{all_points})
    points[static_cast<std::size_t>(point.number())] = point;
  return points;
}();

Point point_numbered(std::uint32_t number) {
  if (number >= points_by_number.size() || !points_by_number[number]) damaged();
  return *points_by_number[number];
}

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

[[gnu::flatten]] std::string packed(std::span<const records::TimedAction> actions) {
  constexpr std::size_t usual_bytes_of_action = 6;
  std::string bytes;
  bytes.reserve(actions.size() * usual_bytes_of_action);
  for (const auto& [action, ms, nodes] : actions) {
    put_number(bytes, action.hop ? static_cast<std::uint32_t>(action.hop->from.number()) : 0);
    put_number(bytes, action.hop ? static_cast<std::uint32_t>(action.hop->to.number()) : 0);
    put_number(bytes, ms);
    put_number(bytes, nodes);
  }
  return bytes;
}

[[gnu::flatten]] void unpack(std::string_view bytes, std::vector<records::TimedAction>& actions) {
  while (!bytes.empty()) {
    const std::uint32_t from = take(bytes);
    const std::uint32_t to = take(bytes);
    records::TimedAction& timed = actions.emplace_back();
    if (from != 0 || to != 0) timed.action.hop = Hop{point_numbered(from), point_numbered(to)};
    timed.ms = take(bytes);
    timed.nodes = take(bytes);
  }
}

}  // namespace battisi::store
