// How long an engine has for a turn, and how much of that it is told to use. The Python package
// has the same rule.
#pragma once

#include <algorithm>

#include "battisi/client/events.hpp"

namespace battisi::bots {

using protocol::Millis;

inline constexpr Millis untimed_budget{1000};
inline constexpr Millis longest_budget{10'000};
inline constexpr Millis margin_for_lag{50};
inline constexpr int turns_ahead = 30;

// Until the side to move loses by its clock, by `turn_ms` or as a no-show, as of the state.
inline std::optional<Millis> time_to_loss(const client::GameCopy& game) {
  const protocol::GameState& state = game.state;
  std::optional<Millis> least = state.turn_left;
  const auto consider = [&](Millis limit) { least = std::min(limit, least.value_or(limit)); };
  if (state.clock) consider(state.clock->left[state.position.turn]);
  // A turn has at most one action for each bead, so most positions need no replay.
  const bool is_first_turn = state.ply <= beads_per_side && game.played.turns().size() < 2;
  if (state.kind.no_show && is_first_turn) consider(*state.kind.no_show);
  return least;
}

// `clock` and `to_loss` are as of now.
inline Millis budget_for(const std::optional<protocol::Clock>& clock, Side side,
                         std::optional<Millis> to_loss) {
  Millis budget = untimed_budget;
  if (clock)
    budget = std::min(clock->left[side] / turns_ahead + clock->control.increment * 3 / 4,
                      longest_budget);
  if (to_loss) budget = std::min(budget, (*to_loss - margin_for_lag) / 2);
  return std::max(budget, Millis{});
}

}  // namespace battisi::bots
