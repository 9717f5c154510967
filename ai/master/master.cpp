#include "ai/master/master.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <functional>

#include "ai/master/decided_ending.hpp"
#include "ai/master/deepening.hpp"
#include "ai/seal.hpp"
#include "battisi/engine/game.hpp"

namespace battisi::ai {
namespace {

// Enough to score an only turn, or to find the turn in a drawn ending that is hardest to answer.
constexpr int quick_depth = 10;
// What a bead counts for where it no longer decides the game.
constexpr int full_thrift = 250;

// Captures first, and otherwise shuffled.
std::vector<RankedMove> root_moves(const Question& question, Budget& budget) {
  MoveStack stack;
  stack.push_root(question.state, budget);
  std::vector<RankedMove> moves(stack.from(0).begin(), stack.from(0).end());
  assert(!moves.empty());  // A game that is not over has a move.
  Random random{question.seed};
  for (auto& [move, rank] : moves) rank = count(move.captured()) * 4096 + random.between(0, 4095);
  std::ranges::stable_sort(moves, std::greater{}, &RankedMove::rank);
  return moves;
}

// Leaves the turns that keep the position's outcome, and gives its score.
int keep_perfect(std::vector<RankedMove>& moves, const Position& position, const Tables& tables) {
  for (auto& [move, rank] : moves) {
    const Position next = after_root_move(position, move);
    Ending reply = tables.probe(next);
    if (next.quiet == 0) reply.turns = 0;  // This capture is the one that was counted to.
    rank = next.can_move() ? -score_of(reply, 1) : win_score - 1;
  }
  const int best = std::ranges::max(moves, {}, &RankedMove::rank).rank;
  const int worst = best > 0 ? 1 : (best == 0 ? 0 : -infinite_score);
  std::erase_if(moves, [worst](const RankedMove& each) { return each.rank < worst; });
  return best;
}

// Unless the rules point the capture out.
void leave_steps(std::vector<RankedMove>& moves, const State& state) {
  const auto is_jump = [](const RankedMove& each) { return each.move.captured() != 0; };
  if (!state.chain() && !std::ranges::all_of(moves, is_jump)) std::erase_if(moves, is_jump);
}

// A side that is far behind takes a seal that it can have, and keeps it: a selective search is too
// easily tempted out. Only a capture that makes the game close again is worth a look.
void keep_sealed(std::vector<RankedMove>& moves, const Position& position, const Rules& rules) {
  const auto seals = [&](const RankedMove& each) {
    return cannot_lose(after_root_move(position, each.move), position.turn, rules);
  };
  if (std::ranges::none_of(moves, seals)) return;
  std::erase_if(moves, [&](const RankedMove& each) {
    return lead_of(position) + count(each.move.captured()) <= -telling_lead && !seals(each);
  });
}

// Thrift fades as a draw comes near, since giving up a bead may then be the only way to win.
int thrift_for(Aim aim, const Position& position, const Rules& rules) {
  if (aim != Aim::natural || !is_lopsided(position)) return 0;
  constexpr int fading_turns = 16;
  const int turns_left = rules.draw_turns - position.quiet;
  if (rules.stall == Stall::count || turns_left >= fading_turns) return full_thrift;
  return full_thrift * turns_left / fading_turns;
}

std::optional<Proven> proven_by(int score) {
  if (!is_decisive(score)) return std::nullopt;
  return score > 0 ? Proven::win : Proven::loss;
}

const Tables* tables_for(const Question& question) {
  return tables_apply(question.state.rules()) ? question.tables.get() : nullptr;
}

// A search for some of a position's turns.
class RootSearch {
 public:
  RootSearch(const Question& question, const MasterStyle& style, HashTable& hash_table,
             const StopCheck& stop)
      : question_(question),
        root_(question.state.position()),
        rules_(question.state.rules()),
        style_(style),
        hash_table_(hash_table),
        budget_(question.max_nodes, stop) {}

  std::vector<Answer> best_turns(std::size_t wanted, bool carry_on) {
    std::vector<RankedMove> moves = root_moves(question_, budget_);
    const Tables* tables = tables_for(question_);
    const bool in_tables = tables != nullptr && tables->covers(root_);
    const std::vector<Candidate> best =
        in_tables ? best_by_tables(moves, wanted, *tables) : search(moves, wanted, false);
    std::vector<Answer> answers;
    for (const Candidate& each : best) {
      Answer answer{root_path(root_, each.move), each.score, depth_, budget_.nodes(),
                    sees_all_ ? proven_by(each.score) : std::nullopt};
      const Position end = follow(each, answer.line);
      if (in_tables && !answer.proven) answer.proven = Proven::draw;
      if (!answer.proven && !style_.own_score) answer.score = impartial_score(end);
      if (!answer.proven && heeds_seals()) allow_for_seals(each.move, end, answer);
      if (carry_on && tables != nullptr) follow_tables(end, *tables, answer.line);
      answers.push_back(std::move(answer));
    }
    std::ranges::stable_sort(answers, std::greater{}, &Answer::score);
    return answers;
  }

 private:
  bool heeds_seals() const {
    return style_.judgement.knows_seals && style_.judgement.aim != Aim::beads;
  }

  std::vector<Candidate> search(std::vector<RankedMove>& moves, std::size_t wanted, bool drawn) {
    const int thrift = drawn ? full_thrift : thrift_for(style_.judgement.aim, root_, rules_);
    Evaluation evaluate{style_.judgement, rules_, root_, thrift};
    hash_table_.start_search(question_.max_nodes);
    const Oversight oversight{style_.lapses, question_.state, question_.seed};
    sees_all_ = oversight.sees_all();
    if (oversight.misses_captures()) leave_steps(moves, question_.state);
    if (wanted == 1 && heeds_seals()) keep_sealed(moves, root_, rules_);
    const Tables* tables = drawn ? nullptr : tables_for(question_);
    TreeSearch tree{question_, evaluate, tables, hash_table_, budget_, oversight};
    Deepening deepening{moves, wanted, tree, budget_, question_.seed};
    const int deepest = drawn || moves.size() == 1 ? quick_depth : deepest_search;
    std::vector<Candidate> best = deepening.run(std::min(style_.deepest, deepest), evaluate(root_));
    depth_ = std::max(depth_, deepening.depth());
    return best;
  }

  std::vector<Candidate> best_by_tables(std::vector<RankedMove>& moves, std::size_t wanted,
                                        const Tables& tables) {
    std::vector<Candidate> best;
    while (best.size() < wanted && !moves.empty()) {
      std::vector<RankedMove> perfect = moves;
      const int score = keep_perfect(perfect, root_, tables);
      if (score == 0) {
        best.push_back(search(perfect, 1, true)[0]);
      } else {
        const Side winner = score > 0 ? root_.turn : other(root_.turn);
        depth_ = std::max(depth_, order_decided_ending(perfect, question_, winner, budget_));
        best.push_back({perfect[0].move});
      }
      best.back().score = score;
      std::erase_if(moves, [&](const RankedMove& each) { return each.move == best.back().move; });
    }
    return best;
  }

  // Writes out the candidate's line, and gives where it ends.
  Position follow(const Candidate& candidate, std::vector<Path>& line) const {
    line.push_back(root_path(root_, candidate.move));
    Position position = after_root_move(root_, candidate.move);
    for (const Move move : candidate.sequel) {
      line.push_back(route_of(position, move));
      position = position.after(move);
    }
    return position;
  }

  void follow_tables(const Position& start, const Tables& tables, std::vector<Path>& line) {
    constexpr std::uint64_t nodes = 1000;
    if (!tables.covers(start) || tables.probe(start).outcome == Proven::draw) return;
    for (Game game{start, rules_}; !game.state().result();) {
      line.push_back(glance(game.state(), nodes).path);
      if (game.play_turn(line.back()) || game.state().position().quiet == 0) return;
    }
  }

  // For the side to move at the root.
  int impartial_score(const Position& end) {
    constexpr std::uint64_t nodes = 500;
    constexpr int most = least_win_score / 10;  // What was not proved must not look proven.
    const State state{end, rules_};
    if (state.result()) {
      const auto winner = state.result()->winner;
      return !winner ? 0 : (winner == root_.turn ? most : -most);
    }
    const int score = glance(state, nodes).score;
    return std::clamp(end.turn == root_.turn ? score : -score, -most, most);
  }

  Answer glance(const State& state, std::uint64_t nodes) {
    Judgement judgement = impartial(style_.judgement.network);
    // In a close game only the seals that stand count, so that a bead keeps its worth.
    judgement.knows_seals =
        style_.judgement.knows_seals && std::abs(lead_of(root_)) >= telling_lead;
    return master_search({state, Level::master, 0, nodes, {}, question_.tables},
                         {judgement, 2, true}, hash_table_, {});
  }

  // A line may count on the other side opening its seal, but a score must not.
  void allow_for_seals(Move move, const Position& end, Answer& answer) const {
    const Position next = after_root_move(root_, move);
    const bool is_safe = cannot_lose(next, root_.turn, rules_);
    const bool is_held = cannot_lose(next, next.turn, rules_);
    if (is_safe) answer.score = std::max(answer.score, 0);
    if (is_held) answer.score = std::min(answer.score, 0);
    if (is_safe && is_held) answer.proven = Proven::draw;
    const Side behind = lead_of(end) < 0 ? end.turn : other(end.turn);
    answer.rests_on_seal = lead_of(end) != 0 && (cannot_lose(end, behind, rules_) ||
                                                 (behind == root_.turn ? is_safe : is_held));
  }

  const Question& question_;
  const Position& root_;
  const Rules& rules_;
  const MasterStyle& style_;
  HashTable& hash_table_;
  Budget budget_;
  int depth_ = 0;
  bool sees_all_ = true;
};

}  // namespace

Answer master_search(const Question& question, const MasterStyle& style, HashTable& hash_table,
                     const StopCheck& stop) {
  return RootSearch{question, style, hash_table, stop}.best_turns(1, false)[0];
}

std::vector<Answer> master_lines(const Question& question, const MasterStyle& style, int wanted,
                                 HashTable& hash_table, const StopCheck& stop) {
  return RootSearch{question, style, hash_table, stop}.best_turns(static_cast<std::size_t>(wanted),
                                                                  true);
}

}  // namespace battisi::ai
