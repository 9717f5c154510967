// Positions to start games from, made from a seed or read from a file.
#pragma once

#include <filesystem>
#include <vector>

#include "battisi/engine/position.hpp"
#include "battisi/engine/random.hpp"

namespace battisi::lab {

// Six steps into the game, with no bead exposed.
Position level_opening(Random& random);

// Beads anywhere. The game may be over.
Position scattered(Random& random, int mover, int enemy);

// Mostly uneven, by the one to three beads at which wins and draws meet: level games teach little.
Position training_start(Random& random);

// One position a line. Throws std::invalid_argument.
std::vector<Position> read_openings(const std::filesystem::path& path, const Rules& rules);

// A turn of a position that has one, chosen evenly among its steps if it has any.
Move random_move(const Position& position, Random& random);

}  // namespace battisi::lab
