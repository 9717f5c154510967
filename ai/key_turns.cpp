#include "ai/key_turns.hpp"

#include <algorithm>
#include <functional>

#include "ai/review.hpp"

namespace battisi::ai {
namespace {

// With less, a game was lost on time, given up early, or worn away unseen.
constexpr int least_fall_to_lose = 15;
constexpr int least_fall_to_draw = 60;  // A lead of three beads.

struct Fall {
  int weight = 0;
  std::optional<std::uint32_t> turn;
};

// How its side stood before a turn. A chance that the opponent has only just offered was not in
// hand, but the beads on the board were.
int outlook_in_hand(std::span<const WeighedTurn> turns, std::size_t index) {
  const WeighedTurn& turn = turns[index];
  const int at_best = turn.outlook + turn.cost.value_or(0);
  if (index < 2) return at_best;
  return std::min(at_best, std::max(turns[index - 2].outlook, outlook_of(turn.lead * bead_worth)));
}

// Of the part of `side`'s outlook that lies between `low` and `high`. At least `least` of a fall
// must last, and what was won back of it counts half.
Fall greatest_lasting_fall(std::span<const WeighedTurn> turns, Side side, int low, int high,
                           int least) {
  Fall greatest;
  int best_since = low;
  for (std::size_t index = turns.size(); index-- > 0;) {
    const WeighedTurn& turn = turns[index];
    if (turn.side != side) continue;
    best_since = std::max(best_since, std::min(turn.outlook, high));
    const int before = std::min(outlook_in_hand(turns, index), high);
    const int lasting = before - best_since;
    const int weight = lasting + before - std::clamp(turn.outlook, low, high);
    if (turn.cost && lasting >= least && weight >= greatest.weight)
      greatest = {weight, static_cast<std::uint32_t>(index)};
    best_since = std::max(best_since, before);
  }
  return greatest;
}

std::optional<std::uint32_t> deciding_turn(std::span<const WeighedTurn> turns,
                                           const std::optional<Result>& result) {
  if (!result || result->reason == Reason::aborted) return std::nullopt;
  if (const auto winner = result->winner)
    return greatest_lasting_fall(turns, other(*winner), -winning_outlook, 0, least_fall_to_lose)
        .turn;
  const auto fall_of = [&](Side side) {
    return greatest_lasting_fall(turns, side, 0, proven_outlook, least_fall_to_draw);
  };
  return std::ranges::max(fall_of(Side::red), fall_of(Side::blue), {}, &Fall::weight).turn;
}

}  // namespace

KeyTurns key_turns_of(std::span<const WeighedTurn> turns, const std::optional<Result>& result) {
  KeyTurns key{deciding_turn(turns, result), {}};
  std::vector<std::uint32_t> marked;
  for (std::uint32_t index = 0; index < turns.size(); ++index) {
    if (turns[index].cost) marked.push_back(index);
  }
  std::ranges::stable_sort(marked, std::greater{}, [&](std::uint32_t index) {
    return std::pair{index == key.decided, *turns[index].cost};
  });
  BySide<std::size_t> named;
  for (const std::uint32_t index : marked) {
    if (named[turns[index].side]++ < worst_of_a_side) key.worst.push_back(index);
  }
  return key;
}

}  // namespace battisi::ai
