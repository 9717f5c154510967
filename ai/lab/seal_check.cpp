#include "ai/lab/seal_check.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/state.hpp"

namespace battisi::lab {
namespace {

Problem flaw_in(const State& state, const std::string& what) {
  return {what + " in " + position_text(state.position())};
}

// Once sealed, it stays so. More beads outside could only stand in the way of a hop, and a chain is
// made of hops, so it is enough to try one enemy on each point.
std::optional<Problem> flaw_of_fortress(const ai::Fortress& fortress) {
  const Bitboard inside = fortress.wall | fortress.room;
  const auto gets_in = [&](Hop hop) { return hop.over() || hop.to.in(inside); };
  const auto stays_in = [&](Hop hop) { return hop.from.in(fortress.room) && hop.to.in(inside); };
  // Each way to fill some of the room, but not all.
  for (Bitboard held = fortress.room; (held = (held - 1) & fortress.room) != 0;) {
    for (const Point enemy : PointsOf{all_points & ~inside}) {
      const State attack{{enemy.mask(), fortress.wall | held, Side::blue}, {}};
      if (std::ranges::any_of(attack.legal_hops(), gets_in))
        return flaw_in(attack, "the wall does not hold");
      const State wait{{fortress.wall | held, enemy.mask(), Side::red}, {}};
      if (std::ranges::none_of(wait.legal_hops(), stays_in))
        return flaw_in(wait, "there is no step behind the wall");
    }
  }
  return std::nullopt;
}

class StrategyWalk {
 public:
  explicit StrategyWalk(const Strategy& strategy) : strategy_(strategy) {}

  std::optional<Problem> flaw_from(const State& state, int turns_left) {
    if (state.result()) {
      if (state.result()->winner != other(strategy_.side)) return std::nullopt;
      return flaw_in(state, "the game is lost");
    }
    const Bitboard own = state.position().beads(strategy_.side);
    const Bitboard enemy = state.position().beads(other(strategy_.side));
    const auto is_sealed = [&](const ai::Fortress& each) { return each.is_sealed_by(own, enemy); };
    if (std::ranges::any_of(strategy_.fortresses, is_sealed)) return std::nullopt;
    if (turns_left == 0) return flaw_in(state, "the turns are used up");
    if (state.turn() != strategy_.side) return flaw_after_replies(state, turns_left);
    if (!seen_.emplace(own, enemy, turns_left).second) return std::nullopt;

    const auto play = strategy_.plays.find({own, enemy});
    if (play == strategy_.plays.end()) return flaw_in(state, "there is no turn to play");
    const auto actions = state.actions_of(play->second);
    if (!actions) return flaw_in(state, actions.error().message);
    State next = state;
    for (const Action action : *actions) next = *next.after(action);
    return flaw_from(next, turns_left - 1);
  }

 private:
  std::optional<Problem> flaw_after_replies(const State& state, int turns_left) {
    for (const Hop hop : state.legal_hops()) {
      if (auto flaw = flaw_from(*state.after({hop}), turns_left)) return flaw;
    }
    if (!state.can_end_chain()) return std::nullopt;
    return flaw_from(*state.after(Action::end_chain()), turns_left);
  }

  const Strategy& strategy_;
  std::set<std::tuple<Bitboard, Bitboard, int>> seen_;
};

}  // namespace

std::optional<Problem> find_flaw(const Strategy& strategy) {
  for (const ai::Fortress& fortress : strategy.fortresses) {
    if (auto flaw = flaw_of_fortress(fortress)) return flaw;
  }
  return StrategyWalk{strategy}.flaw_from(State{}, strategy.turns);
}

}  // namespace battisi::lab
