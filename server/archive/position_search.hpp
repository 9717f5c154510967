// Finding a position, or a mirror image of it, in a game.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "ai/symmetry.hpp"
#include "server/records/records.hpp"

namespace battisi::archive {

// By the points' numbers.
struct PathOrder {
  bool operator()(const Path& a, const Path& b) const {
    return std::ranges::lexicographical_compare(a, b, {}, &Point::number, &Point::number);
  }
};

// Where a game first had the position.
struct Sighting {
  State state;
  std::size_t next_action = 0;
};

// Only the beads and the side to move count: not the turns since a capture, nor the rules.
class PositionSearch {
 public:
  explicit PositionSearch(const Position& wanted);

  // A damaged game is searched as far as its moves are legal.
  std::optional<Sighting> find_in(const records::GameRecord& game) const;

  // The turn that the game went on with, as it is on the wanted board. A symmetrical board gives
  // it in several images, in the order of their points. None if no whole turn followed.
  std::vector<Path> turn_after(const Sighting& sighting, const records::GameRecord& game) const;

 private:
  std::array<Position, ai::symmetries> images_;
};

}  // namespace battisi::archive
