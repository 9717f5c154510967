// In an ending that the tables call won: the quickest way to the next capture on which the loser
// never has a jump. Each such turn brings it nearer, so the winner cannot go in circles.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ai/endgame/tables.hpp"
#include "ai/move_stack.hpp"

namespace battisi::ai {

// Brings that turn to the front of the winner's `moves`, and gives the turns to the capture.
// Nothing if there is none, or none was found by the time that `most_nodes` were spent.
std::optional<int> order_clean_capture(std::vector<RankedMove>& moves, const Position& root,
                                       const Tables& tables, Budget& budget,
                                       std::uint64_t most_nodes);

}  // namespace battisi::ai
