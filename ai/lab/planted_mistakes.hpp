// Measures the review: how many mistakes planted in master's games it marks, and how many of
// master's own turns.
#pragma once

#include "ai/lab/player.hpp"
#include "ai/review.hpp"

namespace battisi::lab {

inline constexpr int turns_of_sight = 3;

// The mover's lead after `depth` turns of any kind and then any captures.
int lead_in_sight(const Position& position, const Rules& rules, int depth = turns_of_sight,
                  int alpha = -beads_per_side, int beta = beads_per_side);

struct Planting {
  Entrant player;  // Plays both sides of each game.
  ai::ReviewSettings review;
  Rules rules;
  int games = 10;
  int turns = 100;  // Of each game, at most.
  std::uint64_t seed = 0;
};

struct Marked {
  int marked = 0;
  int of = 0;
};

struct MarksFound {
  Marked hanging;  // Steps that lose a bead for nothing.
  Marked passed;   // Steps in place of a free capture, which is gone by the next turn.
  Marked own;
};

// A mistake of each kind is tried at every tenth turn. What is free is decided by a plain search
// for beads that shares nothing with the review's.
MarksFound review_planted_mistakes(const Planting& plan);

}  // namespace battisi::lab
