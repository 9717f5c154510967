// The master's search below the root: principal variation search over whole turns, with null
// moves, reductions and pruning. None of its short cuts can produce a decisive score, so those
// are proof, unless it is told to overlook something.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "ai/endgame/tables.hpp"
#include "ai/master/evaluation.hpp"
#include "ai/master/hash_table.hpp"
#include "ai/master/move_order.hpp"
#include "ai/master/oversight.hpp"

namespace battisi::ai {

inline constexpr int infinite_score = win_score + 1;

// A table tells that a game is won, but not when it ends, so its wins rank below those seen out.
inline constexpr int table_win_score = win_score - 500;

constexpr int score_of(Ending ending, int ply) {
  if (ending.outcome == Proven::draw) return 0;
  const int score = table_win_score - ply - ending.turns;
  return ending.outcome == Proven::win ? score : -score;
}

struct Window {
  int alpha;
  int beta;

  constexpr Window operator-() const { return {-beta, -alpha}; }
  constexpr Window narrowest() const { return {alpha, alpha + 1}; }
  constexpr bool is_open() const { return beta - alpha > 1; }
};

class TreeSearch {
 public:
  // `tables` may be null.
  TreeSearch(const Question& question, Evaluation& evaluate, const Tables* tables,
             HashTable& hash_table, Budget& budget, const Oversight& oversight);

  // The score of a root move, for the side that makes it. Meaningless once the budget is spent.
  int score_root_move(Move move, int depth, Window window);
  // The turns expected after that move, if its score was within the window.
  const std::vector<Move>& sequel() const { return sequels_[1]; }

 private:
  struct Node {
    Position position;
    Move previous;  // None after a null move.
    int depth;
    int ply;

    Node after(Move move, int depth_left) const {
      return {position.after(move), move, depth_left, ply + 1};
    }
  };

  int search(const Node& node, Window window);
  int search_moves(const Node& node, Window window, int standing, Move& best_move);
  int search_late_move(const Node& node, Move move, int reduction, Window window);
  int quiesce(const Position& position, int ply, Window window);
  std::optional<int> try_null_move(const Node& node, int beta);
  std::optional<int> settled_score(const Position& position, int ply) const;
  int beads_paid(const Position& position, int score) const;
  int at_its_price(const Position& position, int score, int turns) const;
  void overlook(const Position& position, std::size_t first, bool may_leave_none);
  bool repeats(const Node& node, std::uint64_t key);
  std::vector<Move>& sequel_at(int ply) { return sequels_[static_cast<std::size_t>(ply)]; }
  void expect(Move move, int ply);

  Position root_;
  Rules rules_;
  Evaluation& evaluate_;
  const Tables* tables_;
  HashTable& hash_table_;
  Budget& budget_;
  Oversight oversight_;
  MoveStack moves_;
  MoveOrder order_;
  std::vector<std::uint64_t> line_;  // The keys of the game's history, then one for each ply.
  std::size_t root_index_;
  // The best line from each ply. Beyond the deepest search, every turn is a capture.
  std::array<std::vector<Move>, deepest_search + 2 * beads_per_side + 1> sequels_;
};

}  // namespace battisi::ai
