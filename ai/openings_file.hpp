// A file of positions for games to start from.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "battisi/engine/position.hpp"

namespace battisi::ai {

inline constexpr std::size_t max_openings_file_bytes = std::size_t{1024} * 1024;

// The first `most`, one on each line: a position, or turns from the usual start. docs/events.md has
// the format. Throws, naming the opening and its line, unless there is one and all can be played:
// under `rules`, or without them under some rules.
std::vector<Position> read_openings(const std::filesystem::path& file,
                                    const std::optional<Rules>& rules, int most);

}  // namespace battisi::ai
