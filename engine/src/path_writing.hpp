// A path's notation without a string, for records, which write millions.
#pragma once

#include <array>
#include <span>

#include "battisi/engine/board.hpp"

namespace battisi {

// By the points' bits.
inline constexpr auto point_names = [] {
  std::array<std::array<char, 2>, grid_cells> names{};
  for (const Point point : PointsOf{all_points})
    names[point.bit()] = {static_cast<char>('a' + point.column()),
                          static_cast<char>('1' + point.row())};
  return names;
}();

constexpr std::size_t path_bytes(std::size_t points) { return points == 0 ? 0 : 3 * points - 1; }

// Gives the end of what it wrote.
inline char* write_path(char* out, std::span<const Point> path) {
  for (std::size_t index = 0; index < path.size(); ++index) {
    if (index > 0) *out++ = between(path[index - 1], path[index]) ? 'x' : '-';
    for (const char letter : point_names[path[index].bit()]) *out++ = letter;
  }
  return out;
}

}  // namespace battisi
