// Positions to start games from, made from a seed.
#pragma once

#include "ai/openings.hpp"

namespace battisi::lab {

using ai::is_calm;
using ai::level_opening;
using ai::random_move;

// Beads anywhere. The game may be over.
Position scattered(Random& random, int mover, int enemy);

// Mostly with the leads at which wins and draws meet under these rules: others teach little.
Position training_start(Random& random, const Rules& rules);

}  // namespace battisi::lab
