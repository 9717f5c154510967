#include "battisi/engine/game.hpp"

#include <cassert>

namespace battisi {
namespace {

// Adds a legal action to the turn that it belongs to.
void extend(Turn& turn, const State& before, Action action) {
  if (!action.hop) return;
  if (!before.chain()) {
    turn.side = before.turn();
    turn.path.clear();
    turn.path.push_back(action.hop->from);
    turn.captured.clear();
  }
  turn.path.push_back(action.hop->to);
  if (const auto over = action.hop->over()) turn.captured.push_back(*over);
}

}  // namespace

std::vector<PlayedTurn> Game::turns() const {
  std::vector<PlayedTurn> played;
  State state{start_, state_.rules()};
  for (std::size_t index = 0; index < actions_.size(); ++index) {
    if (!state.chain()) played.push_back({.first_action = index, .before = state});
    extend(played.back().turn, state, actions_[index]);
    ++played.back().actions;
    state = *state.after(actions_[index]);
  }
  assert(state == state_);
  return played;
}

std::optional<Refusal> Game::play(Action action) {
  const auto next = state_.after(action);
  if (!next) return next.error();
  if (!last_turn_) last_turn_.emplace();
  extend(*last_turn_, state_, action);
  actions_.push_back(action);
  state_ = *next;
  return std::nullopt;
}

std::optional<Refusal> Game::play_turn(std::span<const Point> path) {
  const auto actions = state_.actions_of(path);
  if (!actions) return actions.error();
  for (const Action action : *actions) {
    [[maybe_unused]] const auto refusal = play(action);
    assert(!refusal);  // actions_of has tried them all, so a turn is never half played.
  }
  return std::nullopt;
}

}  // namespace battisi
