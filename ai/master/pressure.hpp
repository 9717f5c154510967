// Under `stall=count` two careful players trade a few beads and wait for the draw. A stronger one
// wins more by crowding the other in, so it is paid for that; its network has learned the risks.
#pragma once

#include "ai/master/features.hpp"

namespace battisi::ai {

constexpr bool presses(Role role, const Rules& rules) {
  return role == Role::stronger && rules.stall == Stall::count && !rules.forced_capture;
}

// For `side`: its safe steps less the enemy's, and how far all the beads stand from its own end.
constexpr int pressure(const Position& position, Side side) {
  const Bitboard own = position.beads(side);
  const Bitboard enemy = position.beads(other(side));
  const Bitboard empty = position.empty();
  const int freedom = count_steps(own, empty & ~exposed(empty, enemy, empty)) -
                      count_steps(enemy, empty & ~exposed(empty, own, empty));
  int towards_blue = -(grid_rows / 2) * count(own | enemy);
  for (int row = 1; row < grid_rows; ++row)
    towards_blue += count((own | enemy) >> row * grid_columns);
  return 2 * (freedom + (side == Side::red ? towards_blue : -towards_blue));
}

}  // namespace battisi::ai
