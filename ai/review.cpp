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

constexpr int least_cost_of_a_mistake = 20;  // These two are in outlook.
constexpr int least_cost_of_a_blunder = 45;
constexpr int least_beads_of_a_mistake = 3;

// What a turn leads to, for the side that played it.
struct TurnOutcome {
  int score = 0;
  bool proven_draw = false;
  std::vector<Path> line{};  // That is expected to follow.

  bool is_won() const { return score >= least_win_score; }
  bool is_lost() const { return score <= -least_win_score; }
  bool is_behind() const { return score <= -least_cost; }
  bool is_winning() const { return outlook_of(score) >= winning_outlook; }
  bool is_hopeless() const { return outlook_of(score) <= -winning_outlook; }
};

// A drawn ending scores the same however many beads are thrown away in it.
bool may_be_worse(const TurnOutcome& got, const TurnOutcome& possible) {
  if (got.is_won() || possible.is_lost()) return false;
  return possible.score - got.score >= least_cost || (got.proven_draw && possible.proven_draw);
}

State after_turn(const State& before, const Path& path) {
  Game game{before.position(), before.rules()};
  [[maybe_unused]] const auto refusal = game.play_turn(path);
  assert(!refusal);  // It was played in a game, or found by a search.
  return game.state();
}

bool is_sealed(const State& state, Side side) {
  return cannot_lose(state.position(), side, state.rules());
}

bool can_seal_with_a_step(const State& state) {
  bool found = false;
  for_each_step(state.position(), state.rules(), [&](Move step) {
    found = found || cannot_lose(state.position().after(step), state.turn(), state.rules());
  });
  return found;
}

// Early on, a seal can be forced even three beads down, so every blunder would score as a draw.
constexpr Judgement blind_to_seals(Aim aim) {
  return {.role = Role::equal, .bead_bonus = bead_worth, .aim = aim, .knows_seals = false};
}

Grade grade_of(int cost, int beads) {
  if (cost >= least_cost_of_a_blunder) return Grade::blunder;
  const bool is_large = cost >= least_cost_of_a_mistake || beads >= least_beads_of_a_mistake;
  return is_large ? Grade::mistake : Grade::slip;
}

// The start of `line`, up to the capture that shows what was lost. A line to a result is kept.
std::vector<Path> punishment_in(std::vector<Path> line, bool shows_a_result) {
  line.resize(std::min(line.size(), longest_punishment));
  if (shows_a_result || line.empty()) return line;
  const auto taken = [&](std::size_t index) {
    const Path& path = line[index];
    return between(path[0], path[1]) ? static_cast<int>(path.size()) - 1 : 0;
  };
  std::size_t length = 1;
  int gain = 0;
  int most_gain = 0;
  for (std::size_t index = 0; index < line.size(); index += 2) {
    const int taken_back = index + 1 < line.size() ? taken(index + 1) : 0;
    gain += taken(index) - taken_back;
    if (gain <= most_gain) continue;
    most_gain = gain;
    length = index + (taken_back > 0 ? 2 : 1);
  }
  line.resize(length);
  return line;
}

}  // namespace

int outlook_of(int score) {
  if (is_decisive(score)) return score > 0 ? proven_outlook : -proven_outlook;
  constexpr std::int64_t scale = 400;
  const double length = std::sqrt(static_cast<double>(std::int64_t{score} * score + scale * scale));
  return static_cast<int>(proven_outlook * score / length);
}

// The searches about one turn.
class Reviewer::Inquiry {
 public:
  Inquiry(Reviewer& reviewer, const PlayedTurn& played, const std::optional<Result>& result,
          const StopCheck& stop)
      : reviewer_(reviewer),
        stop_(stop),
        before_(played.before),
        actual_(after_turn(before_, played.turn.path)),
        side_(played.turn.side),
        has_won_(result && result->winner == side_),
        may_have_lost_(!result || result->reason == Reason::aborted ||
                       result->winner == other(side_)) {}

  bool stopped() const { return stopped_; }

  TurnReview review() {
    const Answer best = judge(before_);
    const TurnOutcome got = outcome_of(actual_);
    const auto for_next_turn = reviewer_.latest_;
    const bool is_held = got.score != 0 && is_sealed(actual_, got.score < 0 ? side_ : other(side_));
    TurnReview review{is_held ? 0 : got.score, outlook_of(got.score), is_held, remark_on_seal(got)};
    if (!review.remark) review.remark = remark_on(best, got);
    if (auto& remark = review.remark) remark->grade = grade_of(remark->cost, remark->beads);
    reviewer_.latest_ = for_next_turn;
    return review;
  }

 private:
  std::optional<Remark> remark_on(const Answer& best, const TurnOutcome& got) {
    const TurnOutcome hoped{best.score, best.proven == Proven::draw};
    if (!may_be_worse(got, hoped)) return std::nullopt;
    const bool loses_game = got.is_lost() && !hoped.is_hopeless();
    const bool loses_win = hoped.is_won() && (got.proven_draw || got.is_lost());
    const bool minds_beads = !loses_game && !loses_win && is_lopsided(before_.position());
    const Path better =
        minds_beads ? search(question_on(before_), blind_to_seals(Aim::natural)).path : best.path;
    const State ideal = after_turn(before_, better);
    if (ideal == actual_) return std::nullopt;
    // Searched as far as the played turn was, the better one may turn out no better.
    const TurnOutcome possible = hoped.is_won() && better == best.path ? hoped : outcome_of(ideal);
    if (!may_be_worse(got, possible)) return std::nullopt;
    if (possible.is_behind() && is_sealed(actual_, side_) && !is_sealed(ideal, side_))
      return std::nullopt;

    Remark remark{.mistake = Mistake::lost_beads,
                  .cost = outlook_of(possible.score) - outlook_of(got.score),
                  .better = better,
                  .better_score = possible.score,
                  .line = punishment_in(got.line, got.is_lost())};
    const bool throws_game = loses_game && !possible.is_hopeless();
    if (throws_game && may_have_lost_) {
      remark.mistake = Mistake::lost_game;
    } else if (loses_win) {
      remark.mistake = Mistake::lost_win;
    } else {
      remark.beads = std::max(0, settled_lead(ideal) - settled_lead(actual_));
      if (remark.beads == 0 && !throws_game) return std::nullopt;
    }
    return remark;
  }

  // On a seal that the side opened for good, or let the other close. Players also stumble in and
  // out of seals, so it is marked only where the result bears it out.
  std::optional<Remark> remark_on_seal(const TurnOutcome& got) {
    if (actual_.result()) return std::nullopt;
    const bool opens = may_have_lost_ && got.is_hopeless() && is_sealed(before_, side_) &&
                       !is_sealed(actual_, side_);
    const bool allows = !has_won_ && got.is_winning() && !is_sealed(before_, other(side_)) &&
                        can_seal_with_a_step(actual_);
    if (!opens && !allows) return std::nullopt;
    const Answer reply = search(question_on(actual_), impartial());
    if (reply.rests_on_seal == opens) return std::nullopt;
    const Answer best = search(question_on(before_), impartial());
    const int cost = outlook_of(best.score) - outlook_of(-reply.score);
    if (cost < least_cost_of_a_blunder) return std::nullopt;
    return Remark{.mistake = opens ? Mistake::lost_game : Mistake::lost_win,
                  .cost = cost,
                  .better = best.path,
                  .better_score = best.score,
                  .line = punishment_in(reply.line, opens)};
  }

  TurnOutcome outcome_of(const State& after) {
    if (const auto& result = after.result()) {
      if (!result->winner) return {0, true};
      return {result->winner == after.turn() ? 1 - win_score : win_score - 1};
    }
    const Answer reply = judge(after);
    return {shift_win(-reply.score, -1), reply.proven == Proven::draw, reply.line};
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

  Answer judge(const State& state) {
    auto& latest = reviewer_.latest_;
    if (latest && latest->first == state) return latest->second;
    Answer answer = search(question_on(state), blind_to_seals(Aim::result));
    if (!stopped_) latest = {state, answer};
    return answer;
  }

  // Once stopped, the remaining searches take a node each and their answers are thrown away.
  Answer search(Question question, const Judgement& judgement) {
    const auto is_stopped = [this] { return stopped_ = stopped_ || (stop_ && stop_()); };
    if (is_stopped()) question.max_nodes = 1;
    const StopCheck limit = settings().limit_search ? settings().limit_search() : StopCheck{};
    return master_lines(question, {.judgement = judgement, .own_score = true}, 1,
                        reviewer_.hash_table_, [&] { return is_stopped() || (limit && limit()); })
        .front();
  }

  Question question_on(const State& state) const {
    return {state, Level::master, settings().seed, settings().nodes, {}, settings().tables};
  }
  const ReviewSettings& settings() const { return reviewer_.settings_; }

  Reviewer& reviewer_;
  const StopCheck& stop_;
  State before_;
  State actual_;  // After the turn that was played.
  Side side_;
  bool has_won_;  // These two are of the game's result.
  bool may_have_lost_;
  bool stopped_ = false;
};

std::vector<PlayedTurn> turns_to_review(const Game& game) {
  std::vector<PlayedTurn> turns = game.turns();
  if (game.state().chain()) turns.pop_back();
  return turns;
}

std::optional<TurnReview> Reviewer::review(const PlayedTurn& played,
                                           const std::optional<Result>& result,
                                           const StopCheck& stop) {
  Inquiry inquiry{*this, played, result, stop};
  const TurnReview review = inquiry.review();
  return inquiry.stopped() ? std::nullopt : std::optional{review};
}

}  // namespace battisi::ai
