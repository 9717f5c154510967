#include "battisi/engine/turns.hpp"

namespace battisi {
namespace {

std::uint64_t count_turns(const Position& position, const Rules& rules) {
  std::uint64_t turns = 0;
  walk_jumps(position, rules, position.mover, [&](Move /*so_far*/, bool may_end) {
    turns += may_end ? 1 : 0;
    return Walk::deeper;
  });
  if (!may_step(position, rules)) return turns;
  return turns + static_cast<std::uint64_t>(count_steps(position.mover, position.empty()));
}

}  // namespace

std::uint64_t perft(const Position& position, const Rules& rules, int depth) {
  if (depth == 0) return 1;
  if (result_of(position, rules)) return 0;
  if (depth == 1) return count_turns(position, rules);
  std::uint64_t total = 0;
  for_each_turn(position, rules,
                [&](Move move) { total += perft(position.after(move), rules, depth - 1); });
  return total;
}

}  // namespace battisi
