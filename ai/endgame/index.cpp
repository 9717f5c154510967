#include "ai/endgame/index.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace battisi::ai {
namespace {

constexpr std::size_t board_points = count(all_points);

constexpr auto binomials = [] {
  std::array<std::array<std::uint32_t, board_points + 1>, most_table_beads> table{};
  table[0].fill(1);
  for (std::size_t k = 1; k < table.size(); ++k) {
    for (std::size_t n = 1; n <= board_points; ++n) {
      table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
    }
  }
  return table;
}();

std::size_t choose(int n, int k) {
  return binomials[static_cast<std::size_t>(k)][static_cast<std::size_t>(n)];
}

// The place of `beads` among the subsets of `room` of its size, in the order of their values.
std::size_t rank_of(Bitboard beads, Bitboard room) {
  std::size_t rank = 0;
  int seen = 0;
  for (const Point point : PointsOf{beads}) {
    rank += choose(count(room & (point.mask() - 1)), ++seen);
  }
  return rank;
}

Bitboard with_rank(std::size_t rank, int size, Bitboard room) {
  Bitboard beads = 0;
  for (int below = count(room) - 1; size > 0; --below) {
    const Bitboard highest = std::bit_floor(room);
    room ^= highest;
    if (choose(below, size) > rank) continue;
    rank -= choose(below, size--);
    beads |= highest;
  }
  return beads;
}

}  // namespace

EndgameIndex::EndgameIndex(int beads) {
  assert(beads >= fewest_table_beads && beads <= most_table_beads);
  for (int mover = 1; mover < beads; ++mover) {
    const int few = std::min(mover, beads - mover);
    Split split{size_, choose(count(all_points) - few, beads - few), mover == few, beads - few};
    for (std::size_t rank = 0; rank < choose(count(all_points), few); ++rank) {
      const Bitboard placed = with_rank(rank, few, all_points);
      std::uint8_t least = 0;
      for (std::uint8_t symmetry = 1; symmetry < symmetries; ++symmetry) {
        if (reflected(placed, symmetry) < reflected(placed, least)) least = symmetry;
      }
      auto number = static_cast<std::uint16_t>(split.standards.size());
      if (least == 0) {
        split.standards.push_back(placed);
      } else {  // A lesser placement has a lower rank, so it is numbered already.
        number = split.standard_by_rank[rank_of(reflected(placed, least), all_points)].number;
      }
      split.standard_by_rank.push_back({number, least});
    }
    size_ += split.standards.size() * split.per_standard;
    splits_.push_back(std::move(split));
  }
}

std::size_t EndgameIndex::of(const Position& position) const {
  const Split& split = splits_[static_cast<std::size_t>(count(position.mover) - 1)];
  const Bitboard few = split.mover_has_fewer ? position.mover : position.enemy;
  const Bitboard many = few ^ position.mover ^ position.enemy;
  const auto [number, symmetry] = split.standard_by_rank[rank_of(few, all_points)];
  return split.first + number * split.per_standard +
         rank_of(reflected(many, symmetry), all_points ^ split.standards[number]);
}

Position EndgameIndex::at(std::size_t index) const {
  const Split& split = *(std::ranges::upper_bound(splits_, index, {}, &Split::first) - 1);
  index -= split.first;
  const Bitboard few = split.standards[index / split.per_standard];
  const Bitboard many = with_rank(index % split.per_standard, split.many, all_points ^ few);
  return split.mover_has_fewer ? Position{few, many} : Position{many, few};
}

}  // namespace battisi::ai
