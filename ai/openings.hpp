// Varied positions for a match to start from, made from a seed.
#pragma once

#include <vector>

#include "battisi/engine/random.hpp"
#include "battisi/engine/turns.hpp"

namespace battisi::ai {

// The game is not over, and neither side has a jump.
inline bool is_calm(const Position& position) {
  return is_playable(position, {}) && position.jumpers() == 0 && position.threatened() == 0;
}

// A turn of a position that has one, chosen evenly among its steps if it has any.
inline Move random_move(const Position& position, Random& random) {
  std::vector<Move> moves;
  const auto add = [&](Move move) { moves.push_back(move); };
  for_each_step(position, {}, add);
  if (moves.empty()) for_each_turn(position, {}, add);
  return random.pick(moves);
}

// Six steps into the game, with no bead exposed.
inline Position level_opening(Random& random) {
  for (;;) {
    Position position = Position::opening();
    for (int turn = 0; turn < 6; ++turn) position = position.after(random_move(position, random));
    position.quiet = 0;
    if (is_calm(position)) return position;
  }
}

// No two alike. The first are level openings, and the rest go on from earlier ones by calm steps.
// A longer list begins with the shorter.
std::vector<Position> fresh_openings(std::uint64_t seed, std::size_t wanted);

}  // namespace battisi::ai
