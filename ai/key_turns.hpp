// Picks out of a reviewed game the turn that decided it, and each side's worst.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "battisi/engine/rules.hpp"

namespace battisi::ai {

struct WeighedTurn {
  Side side = Side::red;
  int lead = 0;             // In beads, before it.
  int outlook = 0;          // As in a TurnReview.
  std::optional<int> cost;  // As in its Remark, if it has one.
};

inline constexpr std::size_t worst_of_a_side = 3;

// Marked turns, by their numbers from 0.
struct KeyTurns {
  std::optional<std::uint32_t> decided;
  std::vector<std::uint32_t> worst;  // Both sides', the deciding one first and then by cost.
};

// A game is decided by the greatest mistake that was never made good: in the loser's fall from
// level to hopeless, or in a draw, in either side's fall from a large lead to level.
KeyTurns key_turns_of(std::span<const WeighedTurn> turns, const std::optional<Result>& result);

}  // namespace battisi::ai
