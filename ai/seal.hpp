// Sealed wings: walls that cannot be jumped or passed, with room behind them to step to and fro.
// `battisi-lab prove` checks each of them.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "ai/symmetry.hpp"
#include "battisi/engine/position.hpp"

namespace battisi::ai {

struct Fortress {
  Bitboard wall = 0;
  Bitboard room = 0;  // All that the wall shuts in. It is connected, so a gap there means a step.

  constexpr bool is_sealed_by(Bitboard own, Bitboard enemy) const {
    return (wall & ~own) == 0 && (room & enemy) == 0 && (room & own) != 0 && (room & ~own) != 0;
  }
};

namespace detail {

// `wall` names points in front of c1, as "b2 c2".
constexpr Fortress fortress_behind(std::string_view wall) {
  Fortress made{.room = Point::from_number(2)->mask()};
  for (std::size_t at = 0; at < wall.size(); at += 3) {
    made.wall |= Point::from_number((wall[at + 1] - '1') * grid_columns + wall[at] - 'a')->mask();
  }
  for (int row = 0; row < grid_rows; ++row) made.room |= adjacent_to(made.room) & ~made.wall;
  return made;
}

}  // namespace detail

// Every wall of up to eight beads that has none to spare, on either flank and at either wing.
inline constexpr auto fortresses = [] {
  constexpr auto walls = words("b2 c2 d2 b3 c3", "b2 a3 b3 c3 b4 c4", "b2 c2 a3 b3 c3 a4 b4",
                               "b3 c3 b4 c4 d4 c5 d5", "a3 b3 c3 d3 e3 b4 c4 d4");
  std::array<Fortress, walls.size() * symmetries> all;
  for (unsigned each = 0; each < all.size(); ++each) {
    const auto [wall, room] = detail::fortress_behind(walls[each / symmetries]);
    all[each] = {reflected(wall, each % symmetries), reflected(room, each % symmetries)};
  }
  return all;
}();

// The beads that are in or behind a sealed wall, and so can never be taken.
constexpr int sealed_beads(Bitboard own, Bitboard enemy) {
  int most = 0;
  for (const Fortress& each : fortresses) {
    if (each.is_sealed_by(own, enemy)) most = std::max(most, count(own & (each.wall | each.room)));
  }
  return most;
}

// Whether `side` has a seal that holds at least a draw, whoever is to move. Its other beads may all
// fall, so those in the seal must be enough under the rules. A forced capture draws a wall out.
constexpr bool cannot_lose(const Position& position, Side side, const Rules& rules) {
  const Bitboard own = position.beads(side);
  const Bitboard enemy = position.beads(other(side));
  const int needed = rules.stall == Stall::count ? count(enemy) : rules.losing_beads() + 1;
  return !rules.forced_capture && needed <= count(own) && needed <= sealed_beads(own, enemy);
}

}  // namespace battisi::ai
