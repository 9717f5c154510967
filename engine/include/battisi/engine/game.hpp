// A game from its start: the actions so far and the turns they make.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "battisi/engine/state.hpp"

namespace battisi {

struct PlayedTurn {
  Turn turn;
  std::size_t first_action = 0;
  std::size_t actions = 0;
  State before;
};

class Game {
 public:
  Game() = default;
  Game(const Position& start, const Rules& rules) : start_(start), state_(start, rules) {}

  const Position& start() const { return start_; }
  const State& state() const { return state_; }
  const std::vector<Action>& actions() const { return actions_; }
  // The latest turn with its hops so far.
  const std::optional<Turn>& last_turn() const { return last_turn_; }
  // Every turn, an open chain included.
  std::vector<PlayedTurn> turns() const;

  // A refusal leaves the game as it was.
  [[nodiscard]] std::optional<Refusal> play(Action action);
  [[nodiscard]] std::optional<Refusal> play_turn(std::span<const Point> path);

 private:
  Position start_ = Position::opening();
  State state_;
  std::vector<Action> actions_;
  std::optional<Turn> last_turn_;
};

}  // namespace battisi
