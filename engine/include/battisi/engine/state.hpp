// A game at one moment, hop by hop: the validator that a referee puts moves through.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "battisi/engine/expected.hpp"
#include "battisi/engine/turns.hpp"

namespace battisi {

struct Hop {
  Point from;
  Point to;

  // The captured point, if this is a jump.
  constexpr std::optional<Point> over() const { return between(from, to); }
  friend bool operator==(Hop, Hop) = default;
};

// A hop, or else the end of a chain.
struct Action {
  std::optional<Hop> hop;

  static constexpr Action end_chain() { return {}; }
  friend bool operator==(Action, Action) = default;
};

enum class Violation : std::uint8_t {
  game_over,
  not_a_point,
  path_too_short,
  no_bead,
  enemy_bead,
  not_along_a_line,
  occupied,
  nothing_to_jump,
  capture_is_forced,
  other_bead_in_chain,
  step_in_chain,
  no_open_chain,
  chain_is_forced,
  turn_already_over,
};

struct Refusal {
  Violation violation;
  std::string message;  // Names the points and the rule.
};

// Checks numbers from outside.
Expected<Path, Refusal> path_from_numbers(std::span<const int> numbers);

class State {
 public:
  State() : State(Position::opening(), Rules{}) {}
  State(const Position& position, const Rules& rules);

  // During a chain: the board as it stands, with the jumping side still to move.
  const Position& position() const { return position_; }
  const Rules& rules() const { return rules_; }
  Side turn() const { return position_.turn; }
  std::optional<Point> chain() const { return chain_; }
  const std::optional<Result>& result() const { return result_; }
  bool can_end_chain() const { return chain_ && !rules_.forced_chain; }

  // In the order of the points' numbers.
  std::vector<Hop> legal_hops() const;

  Expected<State, Refusal> after(Action action) const;

  // The actions of a whole turn, or of the rest of one: its hops, then the end of a chain that it
  // leaves open. During a chain, a path of the chain's point alone just ends it.
  Expected<std::vector<Action>, Refusal> actions_of(std::span<const Point> path) const;

  friend bool operator==(const State&, const State&) = default;

 private:
  std::optional<Refusal> check(Hop hop) const;
  std::optional<Refusal> check_end_chain() const;

  Position position_;
  Rules rules_;
  std::optional<Point> chain_;
  std::optional<Result> result_;
};

}  // namespace battisi
