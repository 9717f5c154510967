#include "ai/review.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "ai/seal.hpp"

namespace battisi::ai {
namespace {

// Less than this is a matter of taste, or of the horizon.
constexpr int least_cost = 40;
constexpr std::uint64_t most_nodes_to_count = 20'000;

// What a turn leads to, for the side that played it.
struct TurnOutcome {
  int score = 0;
  bool proven_draw = false;
  bool rests_on_seal = false;

  bool is_won() const { return score >= least_win_score; }
  bool is_lost() const { return score <= -least_win_score; }
};

// A drawn ending or a seal scores the same however many beads are thrown away in it.
bool may_be_worse(TurnOutcome got, TurnOutcome possible) {
  if (got.is_won() || possible.is_lost()) return false;
  return possible.score - got.score >= least_cost || got.rests_on_seal ||
         (got.proven_draw && possible.proven_draw);
}

State after_turn(const State& before, const Path& path) {
  Game game{before.position(), before.rules()};
  [[maybe_unused]] const auto refusal = game.play_turn(path);
  assert(!refusal);  // It was played in a game, or found by a search.
  return game.state();
}

}  // namespace

// The searches about one turn.
class Reviewer::Inquiry {
 public:
  Inquiry(Reviewer& reviewer, const StopCheck& stop) : reviewer_(reviewer), stop_(stop) {}

  bool stopped() const { return stopped_; }

  TurnReview review(const PlayedTurn& played) {
    const State actual = after_turn(played.before, played.turn.path);
    const Answer best = judge(played.before);
    const TurnOutcome got = outcome_of(actual);
    const auto for_next_turn = reviewer_.latest_;
    TurnReview review{got.score, remark_on(played.before, best, actual, got)};
    reviewer_.latest_ = for_next_turn;
    return review;
  }

 private:
  std::optional<Remark> remark_on(const State& before, const Answer& best, const State& actual,
                                  TurnOutcome got) {
    const TurnOutcome hoped{best.score, best.proven == Proven::draw};
    if (!may_be_worse(got, hoped)) return std::nullopt;
    const bool decides = got.is_lost() || (hoped.is_won() && got.proven_draw);
    const Path better =
        !decides && is_lopsided(before.position()) ? natural_turn(before) : best.path;
    const State ideal = after_turn(before, better);
    if (ideal == actual) return std::nullopt;
    // Searched as far as the played turn was, the better one may turn out no better.
    const TurnOutcome possible = hoped.is_won() && better == best.path ? hoped : outcome_of(ideal);
    if (!may_be_worse(got, possible)) return std::nullopt;

    Remark remark{Mistake::lost_beads, 0, better, got.score, possible.score};
    if (decides) {
      remark.mistake = got.is_lost() ? Mistake::lost_game : Mistake::lost_win;
      return remark;
    }
    remark.beads = settled_lead(ideal) - settled_lead(actual);
    return remark.beads > 0 ? std::optional{remark} : std::nullopt;
  }

  TurnOutcome outcome_of(const State& after) {
    if (const auto& result = after.result()) {
      if (!result->winner) return {0, true};
      return {result->winner == after.turn() ? 1 - win_score : win_score - 1};
    }
    const Answer reply = judge(after);
    return {shift_win(-reply.score, -1), reply.proven == Proven::draw, reply.rests_on_seal};
  }

  // The lead of the side that has just moved, if both now play for beads alone.
  int settled_lead(const State& after) {
    const int lead = -lead_of(after.position());
    if (after.result()) return lead;
    const Question question{after, Level::master, 0,
                            std::min(settings().nodes, most_nodes_to_count)};
    const int score = search(question, {.aim = Aim::beads}).score;
    return lead - static_cast<int>(std::lround(static_cast<double>(score) / bead_worth));
  }

  Path natural_turn(const State& state) {
    return search(question_on(state), {Role::equal, bead_worth, nullptr, Aim::natural}).path;
  }

  Answer judge(const State& state) {
    auto& latest = reviewer_.latest_;
    if (latest && latest->first == state) return latest->second;
    // A seal that is only within reach would hide what most early mistakes cost.
    Judgement judgement = impartial();
    const Side behind = lead_of(state.position()) < 0 ? state.turn() : other(state.turn());
    judgement.knows_seals = cannot_lose(state.position(), behind, state.rules());
    Answer answer = search(question_on(state), judgement);
    if (!stopped_) latest = {state, answer};
    return answer;
  }

  // Once stopped, the remaining searches take a node each and their answers are thrown away.
  Answer search(Question question, const Judgement& judgement) {
    const auto is_stopped = [this] { return stopped_ = stopped_ || (stop_ && stop_()); };
    if (is_stopped()) question.max_nodes = 1;
    const StopCheck limit = settings().limit_search ? settings().limit_search() : StopCheck{};
    return master_search(question, {.judgement = judgement, .own_score = true},
                         reviewer_.hash_table_, [&] { return is_stopped() || (limit && limit()); });
  }

  Question question_on(const State& state) const {
    return {state, Level::master, settings().seed, settings().nodes, {}, settings().tables};
  }
  const ReviewSettings& settings() const { return reviewer_.settings_; }

  Reviewer& reviewer_;
  const StopCheck& stop_;
  bool stopped_ = false;
};

std::vector<PlayedTurn> turns_to_review(const Game& game) {
  std::vector<PlayedTurn> turns = game.turns();
  if (game.state().chain()) turns.pop_back();
  return turns;
}

std::optional<TurnReview> Reviewer::review(const PlayedTurn& played, const StopCheck& stop) {
  Inquiry inquiry{*this, stop};
  const TurnReview review = inquiry.review(played);
  return inquiry.stopped() ? std::nullopt : std::optional{review};
}

}  // namespace battisi::ai
