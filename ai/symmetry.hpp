// The board's four symmetries: as it is, mirrored left to right, top to bottom, and both.
#pragma once

#include "battisi/engine/point.hpp"

namespace battisi::ai {

inline constexpr unsigned symmetries = 4;

namespace detail {

// Exchanges the bits of `low` with those `distance` above them.
constexpr Bitboard exchanged(Bitboard points, Bitboard low, int distance) {
  const Bitboard differing = (points ^ (points >> distance)) & low;
  return points ^ differing ^ (differing << distance);
}

}  // namespace detail

constexpr Bitboard reflected(Bitboard points, unsigned symmetry) {
  constexpr Bitboard first_row = (Bitboard{1} << grid_columns) - 1;
  constexpr Bitboard first_column = ((Bitboard{1} << grid_cells) - 1) / first_row;
  if ((symmetry & 1U) != 0) {
    points = detail::exchanged(points, first_column, 4);
    points = detail::exchanged(points, first_column << 1, 2);
  }
  if ((symmetry & 2U) != 0) {
    for (int row = 0; row < grid_rows / 2; ++row) {
      points = detail::exchanged(points, first_row << row * grid_columns,
                                 (grid_rows - 1 - 2 * row) * grid_columns);
    }
  }
  return points;
}

static_assert(reflected(all_points, 1) == all_points && reflected(all_points, 2) == all_points);

}  // namespace battisi::ai
