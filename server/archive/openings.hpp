// The turns played in one position, and how they fared. Memory grows with the different turns.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "server/archive/position_search.hpp"
#include "server/archive/statistics.hpp"

namespace battisi::archive {

struct OpeningRow {
  Side side = Side::red;
  Path path;
  std::vector<Path> mirrors;  // Its images on a symmetrical board, which count as this turn.
  Position after;
  std::int64_t games = 0;  // With those that are unfinished or aborted.
  Score score;             // Of `side`.
};

class Openings {
 public:
  // Without a position it is the usual start, whichever side moves first.
  explicit Openings(const std::optional<Position>& position) : position_(position) {}

  // A game counts once, with the turn that it played when it first had the position.
  void add(const records::GameRecord& game);

  // With the most games first.
  std::vector<OpeningRow> rows() const;

 private:
  std::optional<Position> position_;
  std::map<Path, OpeningRow, PathOrder> rows_;
};

}  // namespace battisi::archive
