#include "ai/lab/seal_strategy.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <vector>

#include "ai/master/hash_table.hpp"

namespace battisi::lab {
namespace {

constexpr int too_far = std::numeric_limits<int>::max();

// If the enemy did nothing. Only a sealed wing is 0 turns away.
int turns_to_seal(Bitboard own, Bitboard enemy) {
  int least = too_far;
  for (const ai::Fortress& each : ai::fortresses) {
    if (each.is_sealed_by(own, enemy)) return 0;
    // To make a gap in a full room, a bead of the wall has to step out and be replaced.
    const int gaps = count(each.wall & ~own);
    least = std::min(least, gaps == 0 ? 2 : gaps + count((each.wall | each.room) & enemy));
  }
  return least;
}

std::vector<Move> turns_of(const Position& position) {
  std::vector<Move> moves;
  for_each_turn(position, {}, [&](Move move) { moves.push_back(move); });
  return moves;
}

class SealFinder {
 public:
  // With the sealing side to move.
  bool seals(const Position& position, int turns) {
    Found& found = found_[ai::HashTable::key_of(position)];
    if (turns <= found.too_few || turns >= found.enough) return turns >= found.enough;
    for (const Move move : turns_of(position)) {
      if (!cannot_stop(position.after(move), turns - 1)) continue;
      found.enough = turns;
      found.move = move;
      return true;
    }
    found.too_few = turns;
    return false;
  }

  // With the other side to move.
  bool cannot_stop(const Position& position, int turns) {
    const int least = turns_to_seal(position.enemy, position.mover);
    if (least == 0 || least > turns) return least == 0;
    return std::ranges::all_of(turns_of(position),
                               [&](Move reply) { return seals(position.after(reply), turns); });
  }

  // Keeps, of all that was found, what can arise from `position`.
  void collect(const Position& position, Strategy& strategy) const {
    if (position.turn != strategy.side) {
      if (turns_to_seal(position.enemy, position.mover) == 0) return;
      for (const Move reply : turns_of(position)) collect(position.after(reply), strategy);
      return;
    }
    const Move move = found_.at(ai::HashTable::key_of(position)).move;
    if (strategy.plays.try_emplace({position.mover, position.enemy}, route_of(position, move))
            .second)
      collect(position.after(move), strategy);
  }

 private:
  struct Found {
    int too_few = 0;  // Turns, as is `enough`.
    int enough = too_far;
    Move move;
  };

  std::unordered_map<std::uint64_t, Found> found_;
};

}  // namespace

std::optional<Strategy> find_seal_strategy(Side side, int most_turns) {
  const Position start = Position::opening();
  SealFinder finder;
  for (int turns = 1; turns <= most_turns; ++turns) {
    if (!(side == start.turn ? finder.seals(start, turns) : finder.cannot_stop(start, turns)))
      continue;
    Strategy strategy{side, turns};
    finder.collect(start, strategy);
    return strategy;
  }
  return std::nullopt;
}

}  // namespace battisi::lab
