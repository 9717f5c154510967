// What every level is asked and what it answers.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "ai/endgame/ending.hpp"
#include "ai/level.hpp"
#include "battisi/engine/state.hpp"

namespace battisi::ai {

inline constexpr int deepest_search = 64;

// Scores are for the side to move; a bead is worth about 100. A win in n turns is win_score - n.
inline constexpr int win_score = 30000;
inline constexpr int least_win_score = win_score - 1000;
constexpr bool is_decisive(int score) {
  return score >= least_win_score || score <= -least_win_score;
}

// A hash table holds a win's distance from its own position, and a search from the root.
constexpr int shift_win(int score, int turns) {
  if (!is_decisive(score)) return score;
  return score > 0 ? score + turns : score - turns;
}

enum class Bound : std::uint8_t { exact, at_least, at_most };

constexpr Bound bound_of(int score, int alpha, int beta) {
  if (score >= beta) return Bound::at_least;
  return score <= alpha ? Bound::at_most : Bound::exact;
}

class Tables;

struct Question {
  State state;  // Not finished. It may have an open chain.
  Level level = Level::medium;
  std::uint64_t seed = 0;
  std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();
  // Only `master` reads these two, and it plays without them too.
  std::vector<Position> history;  // Before each turn since the last capture, oldest first.
  std::shared_ptr<const Tables> tables;
};

struct Answer {
  Path path;  // For State::actions_of: during a chain, its point alone means "end it".
  int score = 0;
  int depth = 0;  // The deepest search that was finished, in turns.
  std::uint64_t nodes = 0;
  std::optional<Proven> proven;
  // Only the master's search sets these two.
  std::vector<Path> line;      // `path`, then the turns expected after it.
  bool rests_on_seal = false;  // The line ends with the side that is behind in a seal that holds.
};

// The caller owns the clock: a search polls this, and answers soon after it returns true.
using StopCheck = std::function<bool()>;

// Counts a search's work and says when it must end.
class Budget {
 public:
  Budget(std::uint64_t max_nodes, const StopCheck& stop) : max_nodes_(max_nodes), stop_(stop) {}

  // Both return true once the budget is spent.
  bool spend_node() {
    if (!spent_ && ++nodes_ >= max_nodes_) spent_ = true;
    return spend_work();
  }
  bool spend_work() {
    if (++work_ % work_between_polls == 0 && stop_ && stop_()) spent_ = true;
    return spent_;
  }

  bool spent() const { return spent_; }
  std::uint64_t nodes() const { return nodes_; }

 private:
  static constexpr unsigned work_between_polls = 2048;

  std::uint64_t max_nodes_;
  const StopCheck& stop_;
  std::uint64_t nodes_ = 0;
  unsigned work_ = 0;
  bool spent_ = false;
};

}  // namespace battisi::ai
