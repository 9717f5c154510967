// Numbers the positions that have a given count of beads, so that a table needs no keys.
// The side with fewer beads is reflected to a standard placement, which leaves about a quarter of
// the positions; the other side is ranked among the points that remain.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ai/symmetry.hpp"
#include "battisi/engine/position.hpp"

namespace battisi::ai {

inline constexpr int fewest_table_beads = 2;
inline constexpr int most_table_beads = 7;

class EndgameIndex {
 public:
  explicit EndgameIndex(int beads);

  std::size_t size() const { return size_; }
  // Each side must have a bead, and together the number given to the constructor.
  std::size_t of(const Position& position) const;
  Position at(std::size_t index) const;

 private:
  struct Standard {
    std::uint16_t number;
    std::uint8_t symmetry;
  };
  // The positions in which the mover has one particular number of beads.
  struct Split {
    std::size_t first = 0;
    std::size_t per_standard = 0;
    bool mover_has_fewer = true;
    int many = 0;
    std::vector<Standard> standard_by_rank;
    std::vector<Bitboard> standards;
  };

  std::vector<Split> splits_;
  std::size_t size_ = 0;
};

}  // namespace battisi::ai
