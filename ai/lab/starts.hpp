// Positions to start games from, made from a seed or read from a file.
#pragma once

#include <filesystem>
#include <vector>

#include "ai/openings.hpp"

namespace battisi::lab {

using ai::is_calm;
using ai::level_opening;
using ai::random_move;

// Beads anywhere. The game may be over.
Position scattered(Random& random, int mover, int enemy);

// Mostly with the leads at which wins and draws meet under these rules: others teach little.
Position training_start(Random& random, const Rules& rules);

// One position a line. Throws std::invalid_argument.
std::vector<Position> read_openings(const std::filesystem::path& path, const Rules& rules);

}  // namespace battisi::lab
