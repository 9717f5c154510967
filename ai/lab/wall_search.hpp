// Searches the whole board for the walls that ai/seal.hpp lists.
#pragma once

#include <vector>

#include "ai/seal.hpp"

namespace battisi::lab {

// Every wall of up to `most_beads` that nothing outside can jump or pass, that has a step behind it
// and that has no bead to spare. Its room is the smaller part of the board: a wall round the enemy
// is of no use to a side that is behind.
std::vector<ai::Fortress> find_fortresses(int most_beads);

}  // namespace battisi::lab
