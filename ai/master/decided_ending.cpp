#include "ai/master/decided_ending.hpp"

#include <algorithm>
#include <functional>

#include "ai/endgame/tables.hpp"
#include "ai/master/clean_capture.hpp"

namespace battisi::ai {
namespace {

constexpr int deepest_ending = 9;
// The outcome is known, so nobody should be kept waiting.
constexpr std::uint64_t enough_nodes = 100'000;

// Scores are in turns. No delay is worth one of the winner's beads, and an even trade is worth the
// turns that the next capture usually takes.
constexpr int winners_bead = 100;
constexpr int losers_bead = 120;
// To the loser, time counts above all: it does not take a bait that ends the game.
constexpr int winners_bead_to_loser = 3;
// A winner that is going in circles has to pay up.
constexpr int repetition_cost = 40;
constexpr int spoiled = 10'000;

// Alpha-beta, with the tables as its evaluation.
class EndingSearch {
 public:
  EndingSearch(const Question& question, Side winner, Budget& budget)
      : question_(question), winner_(winner), budget_(budget) {}

  // For the side that has just moved.
  int glance(const Position& position, int ply) {
    budget_.spend_node();
    const int value = value_to_winner(position) - ply;
    return position.turn == winner_ ? -value : value;
  }

  // For the side to move, as is `standing`. Beyond `depth` it follows only captures.
  int search(const Position& position, int standing, int depth, int ply, int alpha, int beta) {
    if (std::abs(standing) > spoiled / 2 || !position.can_move()) return standing;
    int best = depth > 0 ? -2 * spoiled : standing;
    if (best >= beta) return best;
    const std::size_t first = moves_.size();
    moves_.push_jumps(position, {}, position.mover, budget_);
    if (depth > 0) moves_.push_steps(position, {});
    for (auto& [move, rank] : moves_.from(first)) rank = glance(position.after(move), ply + 1);
    for (std::size_t index = first; index < moves_.size() && best < beta && !budget_.spent();
         ++index) {
      const Position next = position.after(moves_.select(index));
      const int rank = moves_.from(index)[0].rank;
      best =
          std::max(best, -search(next, -rank, depth - 1, ply + 1, -beta, -std::max(alpha, best)));
    }
    moves_.pop_to(first);
    return best;
  }

  int cost_of_reaching(const Position& position) const {
    const auto is_same = [&](const Position& seen) {
      return seen.mover == position.mover && seen.enemy == position.enemy;
    };
    return position.turn != winner_ && std::ranges::any_of(question_.history, is_same)
               ? repetition_cost
               : 0;
  }

 private:
  int value_to_winner(const Position& position) const {
    const bool plays_winner = question_.state.turn() == winner_;
    const int kept =
        count(position.beads(winner_)) * (plays_winner ? winners_bead : winners_bead_to_loser);
    if (!position.can_move()) return position.turn == winner_ ? -spoiled : kept;
    const Ending ending = question_.tables->probe(position);
    if (ending.outcome != (position.turn == winner_ ? Proven::win : Proven::loss)) return -spoiled;
    return kept - losers_bead * (count(position.beads(other(winner_))) - 1) - ending.turns;
  }

  const Question& question_;
  Side winner_;
  Budget& budget_;
  MoveStack moves_;
};

}  // namespace

int order_decided_ending(std::vector<RankedMove>& moves, const Question& question, Side winner,
                         Budget& budget) {
  const Position& root = question.state.position();
  EndingSearch tree{question, winner, budget};
  for (auto& [move, rank] : moves) rank = tree.glance(after_root_move(root, move), 1);
  std::ranges::stable_sort(moves, std::greater{}, &RankedMove::rank);
  if (root.turn == winner) {
    const std::uint64_t nodes = std::min(question.max_nodes / 4 * 3, enough_nodes / 2);
    if (const auto turns = order_clean_capture(moves, root, *question.tables, budget, nodes))
      return *turns;
  }

  int depth = 0;
  while (depth < deepest_ending && budget.nodes() < enough_nodes) {
    int best = -2 * spoiled;
    for (auto each = moves.begin(); each != moves.end(); ++each) {
      const Position next = after_root_move(root, each->move);
      const int cost = tree.cost_of_reaching(next);
      const int score =
          -tree.search(next, -each->rank, depth, 1, -2 * spoiled, -best - cost) - cost;
      if (budget.spent()) return std::max(depth, 1);
      if (score <= best) continue;
      best = score;
      std::rotate(moves.begin(), each, each + 1);
    }
    ++depth;
  }
  return std::max(depth, 1);
}

}  // namespace battisi::ai
