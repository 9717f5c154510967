// The master's search at the root: iterative deepening with aspiration windows.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ai/master/tree_search.hpp"

namespace battisi::ai {

struct Candidate {
  Move move;
  int score = 0;
  std::vector<Move> sequel;  // The turns expected after it.
};

class Deepening {
 public:
  // Finds the `wanted` best of `moves`. The seed chooses among turns that are about equal.
  Deepening(std::span<const RankedMove> moves, std::size_t wanted, TreeSearch& tree,
            const Budget& budget, std::uint64_t seed);

  // Only one if not even one pass was finished, and perhaps with `static_score`.
  std::vector<Candidate> run(int deepest, int static_score);
  int depth() const { return depth_; }

 private:
  bool is_confirmed(const Candidate& candidate) const;
  bool deepen();
  bool search_with_aspiration(std::size_t place);
  int search_root(std::size_t place, Window window);
  int score_move(Move move, Window window);
  int tie_bonus(Move move) const;

  std::vector<Candidate> candidates_;
  std::size_t wanted_;
  TreeSearch& tree_;
  const Budget& budget_;
  std::uint64_t seed_;
  int depth_ = 0;  // Of the last pass that was finished.
  int decided_at_ = 1;
};

}  // namespace battisi::ai
