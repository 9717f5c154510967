// Finds how a side seals a wing from the opening, whatever the other plays.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>

#include "ai/seal.hpp"
#include "battisi/engine/turns.hpp"

namespace battisi::lab {

struct Strategy {
  Side side = Side::red;
  int turns = 0;  // Of its own, at most, until one of `fortresses` is sealed.
  std::span<const ai::Fortress> fortresses = ai::fortresses;
  std::map<std::pair<Bitboard, Bitboard>, Path> plays;  // By its own beads and the enemy's.
};

// Under the default rules, in as few turns as it can find. Nothing if `most_turns` are too few.
std::optional<Strategy> find_seal_strategy(Side side, int most_turns);

}  // namespace battisi::lab
