#include "ai/lab/planted_mistakes.hpp"

#include <algorithm>

#include "ai/lab/starts.hpp"

namespace battisi::lab {
namespace {

constexpr std::size_t turns_between_plantings = 10;

class Planter {
 public:
  explicit Planter(const Planting& plan)
      : plan_(plan),
        player_(plan.player, plan.review.tables),
        reviewer_(plan.review),
        random_(plan.seed) {}

  MarksFound run() {
    for (int number = 0; number < plan_.games; ++number) {
      Game game{level_opening(random_), plan_.rules};
      for (int turn = 0; turn < plan_.turns && !game.state().result(); ++turn) {
        player_.play(game, random_.next());
      }
      const std::vector<PlayedTurn> turns = game.turns();
      for (const PlayedTurn& played : turns) review(played, found_.own);
      for (std::size_t index = 0; index < turns.size(); index += turns_between_plantings) {
        plant(turns[index].before.position());
      }
    }
    return found_;
  }

 private:
  // One side leaves a bead hanging, and the other fails to take it.
  void plant(const Position& position) {
    const int lead = ai::lead_of(position);
    if (!is_calm(position) || lead_in_sight(position, plan_.rules, turns_of_sight + 1) != lead)
      return;
    const auto hang = any_step(position, [&](const Position& next) {
      return next.jumpers() != 0 && lead_in_sight(next, plan_.rules, 0) > -lead &&
             lead_in_sight(next, plan_.rules) > -lead;
    });
    if (!hang) return;
    review_step(position, *hang, found_.hanging);

    const Position offered = position.after(*hang);
    const auto pass = any_step(offered, [&](const Position& next) {
      return lead_in_sight(next, plan_.rules) == lead && is_gone_after_reply(next);
    });
    if (pass) review_step(offered, *pass, found_.passed);
  }

  bool is_gone_after_reply(const Position& position) {
    Game game{position, plan_.rules};
    player_.play(game, random_.next());
    return lead_in_sight(game.state().position(), plan_.rules) == -ai::lead_of(position);
  }

  // A random one of the steps that lead to a position that is wanted.
  template <class Wanted>
  std::optional<Move> any_step(const Position& position, Wanted is_wanted) {
    std::vector<Move> steps;
    for_each_step(position, plan_.rules, [&](Move step) { steps.push_back(step); });
    for (; !steps.empty(); steps.pop_back()) {
      std::swap(random_.pick(steps), steps.back());
      const Position next = position.after(steps.back());
      if (is_playable(next, plan_.rules) && is_wanted(next)) return steps.back();
    }
    return std::nullopt;
  }

  void review_step(const Position& position, Move step, Marked& kind) {
    review({.turn = {position.turn, {step.from(), step.to()}}, .before = {position, plan_.rules}},
           kind);
  }

  void review(const PlayedTurn& played, Marked& kind) {
    kind.marked += reviewer_.review(played)->remark ? 1 : 0;
    ++kind.of;
  }

  const Planting& plan_;
  Player player_;
  ai::Reviewer reviewer_;
  Random random_;
  MarksFound found_;
};

}  // namespace

int lead_in_sight(const Position& position, const Rules& rules, int depth, int alpha, int beta) {
  if (result_of(position, rules)) return ai::lead_of(position);
  if (depth <= 0 && may_step(position, rules)) alpha = std::max(alpha, ai::lead_of(position));
  for_each_turn(position, rules, [&](Move move) {
    if (alpha >= beta || (depth <= 0 && move.captured() == 0)) return;
    alpha = std::max(alpha, -lead_in_sight(position.after(move), rules, depth - 1, -beta, -alpha));
  });
  return alpha;
}

MarksFound review_planted_mistakes(const Planting& plan) { return Planter{plan}.run(); }

}  // namespace battisi::lab
