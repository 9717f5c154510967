// Which turns to try first, learned during a search from the turns that refuted others.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "ai/move_stack.hpp"

namespace battisi::ai {

class MoveOrder {
 public:
  static constexpr int most_merit = 8192;

  // `favourite` is matched by its ends alone, which is all that the hash table keeps.
  void rank(std::span<RankedMove> moves, const Position& position, Move favourite,
            Move previous) const {
    const Move answer = answers_[position.turn][index_of(previous)];
    const Bitboard threatened = position.threatened();
    for (auto& [move, rank] : moves) {
      rank = move.captured() != 0 ? 8 * most_merit + count(move.captured())
                                  : merit(position.turn, move);
      if (move == answer) rank += 2 * most_merit;
      if (move.from().in(threatened) && move.captured() == 0) rank += most_merit;
      if (move.from() == favourite.from() && move.to() == favourite.to()) rank += 16 * most_merit;
    }
  }

  int merit(Side side, Move step) const { return merits_[side][index_of(step)]; }

  // The last of `tried` refuted `previous`; the others did not.
  void learn(Side side, std::span<const RankedMove> tried, Move previous, int depth) {
    const Move best = tried.back().move;
    if (best.captured() != 0) return;
    answers_[side][index_of(previous)] = best;
    const int bonus = std::min(32 * depth * depth, most_merit / 4);
    for (const RankedMove& each : tried) {
      if (each.move.captured() != 0) continue;
      std::int16_t& merit = merits_[side][index_of(each.move)];
      merit = static_cast<std::int16_t>(merit + (each.move == best ? bonus : -bonus) -
                                        merit * bonus / most_merit);
    }
  }

 private:
  // A step changes a point's bit by at most 6, so steps never share an index.
  static constexpr std::size_t index_of(Move move) {
    return move.to().bit() * std::size_t{16} + move.from().bit() % 16U;
  }
  static constexpr std::size_t indices = std::size_t{grid_cells} * 16;

  BySide<std::array<std::int16_t, indices>> merits_;
  BySide<std::array<Move, indices>> answers_;
};

}  // namespace battisi::ai
