// Makes training samples by playing quick games, against itself and against a weaker player.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "ai/guru.hpp"

namespace battisi::lab {

struct Sample {
  Position position;
  ai::Role role;
  float value;  // The expected result for the side to move, from -1 to 1.
};

struct SelfPlay {
  const ai::Network* network;
  std::shared_ptr<const ai::Tables> tables;  // Null unless they apply to the rules.
  int games;
  int nodes;  // For each turn.
  int threads;
  std::uint64_t seed;
  Rules rules;  // With the usual `draw_turns`, which the fitting assumes.
  // A label is this much the next position's label, and for the rest its own search's score.
  float trust_in_future = 0.85F;
  int bead_bonus = 0;  // Lets a network that is new to the rules play sensibly.
};

// The samples depend on the seed, and not on the number of threads.
std::vector<Sample> play_for_samples(const SelfPlay& plan);

}  // namespace battisi::lab
