// Measures the review's choice of the turn that decided a game, in long losses by weak levels that
// each have one large blunder planted while the beads were level.
#pragma once

#include <cstdint>

#include "ai/review.hpp"

namespace battisi::lab {

struct BlunderPlanting {
  ai::ReviewSettings review;
  Rules rules;
  int games = 100;
  std::uint64_t seed = 0;
  int threads = 1;
};

struct BlundersFound {
  int decided = 0;      // Games whose review names the planted turn as the one that decided.
  int among_worst = 0;  // Those that have it among the loser's worst.
  int punished = 0;     // Those where its line takes two beads or more.
  int marks = 0;        // Of both sides, in all the games.
  int turns = 0;
};

BlundersFound review_planted_blunders(const BlunderPlanting& plan);

}  // namespace battisi::lab
