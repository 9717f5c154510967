#include "battisi/engine/state.hpp"

#include <cassert>

#include "battisi/engine/notation.hpp"

namespace battisi {
namespace {

std::optional<Violation> violation_of(Hop hop, const State& state) {
  using enum Violation;
  const Position& position = state.position();
  const auto over = hop.over();
  if (state.chain() && hop.from != *state.chain()) return other_bead_in_chain;
  if (hop.from.in(position.enemy)) return enemy_bead;
  if (!hop.from.in(position.mover)) return no_bead;
  if (!over && !hop.to.in(neighbours(hop.from))) return not_along_a_line;
  if (!hop.to.in(position.empty())) return occupied;
  if (over) return over->in(position.enemy) ? std::nullopt : std::optional{nothing_to_jump};
  if (state.chain()) return step_in_chain;
  if (!may_step(position, state.rules())) return capture_is_forced;
  return std::nullopt;
}

[[gnu::noinline]] std::string explanation(Violation violation, Hop hop, const State& state) {
  using enum Violation;
  const std::string from = point_text(hop.from);
  const std::string to = point_text(hop.to);
  switch (violation) {
    case other_bead_in_chain:
      return "a chain is open, so only the bead on " + point_text(*state.chain()) + " may move";
    case enemy_bead: return "the bead on " + from + " belongs to the other side";
    case no_bead: return "there is no bead on " + from;
    case not_along_a_line: return from + " to " + to + " is not one step or jump along a line";
    case occupied: return to + " is not empty";
    case nothing_to_jump:
      return "there is no enemy bead on " + point_text(*hop.over()) + " to jump";
    case step_in_chain: return "a chain is open, so " + from + " may only jump";
    default: assert(violation == capture_is_forced);
  }
  return "under forced_capture you may not step while " +
         point_text(*PointsOf{state.position().jumpers()}) + " can jump";
}

}  // namespace

Expected<Path, Refusal> path_from_numbers(std::span<const int> numbers) {
  Path path;
  path.reserve(numbers.size());
  for (const int number : numbers) {
    const auto point = Point::from_number(number);
    if (!point) {
      return Refusal{Violation::not_a_point,
                     std::to_string(number) + " is not a point of the board"};
    }
    path.push_back(*point);
  }
  return path;
}

State::State(const Position& position, const Rules& rules)
    : position_(position), rules_(rules), result_(result_of(position, rules)) {}

std::vector<Hop> State::legal_hops() const {
  std::vector<Hop> hops;
  if (result_) return hops;
  const Bitboard empty = position_.empty();
  const Bitboard step_targets = !chain_ && may_step(position_, rules_) ? empty : 0;
  hops.reserve(32);
  for (const Point from : PointsOf{chain_ ? chain_->mask() : position_.mover}) {
    Bitboard targets = neighbours(from) & step_targets;
    for (const Point over : PointsOf{jumpable_from(from) & position_.enemy}) {
      targets |= behind(from, over).mask() & empty;
    }
    for (const Point to : PointsOf{targets}) hops.push_back({from, to});
  }
  return hops;
}

std::optional<Refusal> State::check(Hop hop) const {
  const auto violation = violation_of(hop, *this);
  if (!violation) return std::nullopt;
  return Refusal{*violation, explanation(*violation, hop, *this)};
}

std::optional<Refusal> State::check_end_chain() const {
  if (!chain_) return Refusal{Violation::no_open_chain, "there is no open chain to end"};
  if (can_end_chain()) return std::nullopt;
  return Refusal{Violation::chain_is_forced,
                 "under forced_chain the bead on " + point_text(*chain_) + " must jump again"};
}

// Only when they are inlined do the board's shifts and masks become constants.
[[gnu::flatten]] Expected<State, Refusal> State::after(Action action) const {
  assert(!chain_ || (!result_ && chain_->in(position_.mover)));
  if (result_) return Refusal{Violation::game_over, "the game is over"};
  if (auto refusal = action.hop ? check(*action.hop) : check_end_chain()) return *refusal;
  if (!action.hop) return State{{position_.enemy, position_.mover, other(turn()), 0}, rules_};

  const auto [from, to] = *action.hop;
  const auto over = action.hop->over();
  const Position next = position_.after({from, to, over ? over->mask() : 0});
  const bool chain_opens = over && count(next.mover) > rules_.losing_beads() &&
                           jumpers(to.mask(), next.mover, next.empty()) != 0;
  if (!chain_opens) return State{next, rules_};
  State open = *this;
  open.position_ = {next.enemy, next.mover, turn(), 0};
  open.chain_ = to;
  return open;
}

Expected<std::vector<Action>, Refusal> State::actions_of(std::span<const Point> path) const {
  if (path.size() < 2 && !(path.size() == 1 && chain_ == path.front())) {
    return Refusal{Violation::path_too_short, "a turn needs a point to leave and one to land on"};
  }
  std::vector<Action> actions;
  State state = *this;
  for (std::size_t index = 1; index < path.size(); ++index) {
    if (index > 1 && !state.chain_) {
      return Refusal{Violation::turn_already_over,
                     "the turn ends on " + point_text(path[index - 1]) +
                         ", so it cannot go on to " + point_text(path[index])};
    }
    actions.push_back({Hop{path[index - 1], path[index]}});
    const auto next = state.after(actions.back());
    if (!next) return next.error();
    state = *next;
  }
  if (state.chain_) {
    if (auto refusal = state.check_end_chain()) return *refusal;
    actions.push_back(Action::end_chain());
  }
  return actions;
}

}  // namespace battisi
