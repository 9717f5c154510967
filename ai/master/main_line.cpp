#include "ai/master/main_line.hpp"

namespace battisi::ai {
namespace {

// The table keeps only a turn's ends. A chain, or a step and a chain, can share them, and then
// the line ends rather than guess. So does one in a thicket of chains.
std::optional<Move> only_turn_between(const Position& position, const Rules& rules, Point from,
                                      Point to) {
  constexpr int most_landings = 64;
  std::vector<Move> fitting;
  if (to.in(neighbours(from) & position.empty())) fitting.emplace_back(from, to);
  int landings = 0;
  const bool saw_all = walk_jumps(position, rules, from.mask(), [&](Move move, bool may_end) {
    if (may_end && move.to() == to) fitting.push_back(move);
    return ++landings < most_landings ? Walk::deeper : Walk::stop;
  });
  return saw_all && fitting.size() == 1 ? std::optional{fitting[0]} : std::nullopt;
}

}  // namespace

Position end_of_main_line(const Position& start, const Rules& rules, const HashTable& hash_table) {
  Position position = start;
  while (!result_of(position, rules)) {
    const HashTable::Entry* known = hash_table.find(HashTable::key_of(position));
    if (known == nullptr || known->bound != Bound::exact || known->quiet != position.quiet) break;
    const auto move = only_turn_between(position, rules, known->from, known->to);
    if (!move) break;
    position = position.after(*move);
  }
  return position;
}

}  // namespace battisi::ai
