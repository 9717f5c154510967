#include "ai/move_stack.hpp"

#include <algorithm>
#include <functional>

namespace battisi::ai {
namespace {

// Two routes with one outcome form a loop, and the shortest loop has three jumps.
constexpr int shortest_loop = 3;

bool ends_chain(Move move) { return move.from() == move.to() && move.captured() == 0; }

}  // namespace

void MoveStack::push_jumps(const Position& position, const Rules& rules, Bitboard beads,
                           Budget& budget) {
  const std::size_t first = moves_.size();
  walk_jumps(position, rules, beads, [&](Move move, bool may_end) {
    if (count(move.captured()) >= shortest_loop) {
      if (budget.spend_work() && moves_.size() > first) return Walk::stop;
      if (!long_chains_.insert(move.word()).second) return Walk::skip;
    }
    if (may_end) moves_.push_back({move});
    return Walk::deeper;
  });
  // clear() would sweep every bucket that the largest position so far needed.
  if (!long_chains_.empty()) long_chains_.erase(long_chains_.begin(), long_chains_.end());
}

void MoveStack::push_root(const State& state, Budget& budget) {
  const Position& position = state.position();
  const auto chain = state.chain();
  push_jumps(position, state.rules(), chain ? chain->mask() : position.mover, budget);
  if (!chain) push_steps(position, state.rules());
  if (state.can_end_chain()) moves_.push_back({Move{*chain, *chain}});
}

void MoveStack::sort_if_long(std::size_t first) {
  if (moves_.size() - first <= longest_selection) return;
  std::ranges::stable_sort(from(first), std::greater{}, &RankedMove::rank);
}

Position after_root_move(const Position& position, Move move) {
  Position next = position.after(move);
  if (ends_chain(move)) next.quiet = 0;
  return next;
}

Path root_path(const Position& position, Move move) {
  return ends_chain(move) ? Path{move.from()} : route_of(position, move);
}

}  // namespace battisi::ai
