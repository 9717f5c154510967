// Positions to start games from, made from a seed.
#pragma once

#include "ai/openings.hpp"

namespace battisi::lab {

using ai::is_calm;
using ai::level_opening;
using ai::random_move;

// Under these rules a lead of one bead often wins.
constexpr bool one_bead_tells(const Rules& rules) {
  return rules.forced_capture || rules.stall == Stall::count;
}

// Beads anywhere. The game may be over.
Position scattered(Random& random, int mover, int enemy);

// Mostly with the leads at which wins and draws meet under these rules: others teach little.
Position training_start(Random& random, const Rules& rules);

}  // namespace battisi::lab
