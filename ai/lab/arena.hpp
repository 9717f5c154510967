// Plays a match in pairs: each opening twice, with the colours exchanged.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "ai/lab/player.hpp"
#include "ai/tally.hpp"

namespace battisi::lab {

using ai::Outcome;
using ai::Tally;

struct Match {
  std::array<Entrant, 2> entrants;
  std::vector<Position> openings;  // One for each pair.
  Rules rules;
  std::shared_ptr<const ai::Tables> tables;
  std::uint64_t seed = 0;
  int threads = 1;
};

struct PlayedPair {
  std::array<Game, 2> games;           // The first entrant is Red, then Blue.
  std::vector<ai::ScoredGame> scored;  // The same, for a Tally.
  std::array<Effort, 2> efforts;       // By entrant.
};

// `heard` gets each pair as it ends, one call at a time, and returns false to end the match.
void play_match(const Match& match, const std::function<bool(const PlayedPair&)>& heard);

}  // namespace battisi::lab
