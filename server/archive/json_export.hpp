// Games as lines of JSON. docs/archive.md has the fields.
#pragma once

#include <string>

#include "server/records/records.hpp"

namespace battisi::archive {

// The game as an item of the protocol's `list`, without a line end.
std::string listing_json(const records::GameRecord& record, int ply);

// The same fields, then everything else. `played` is its replay, and `with_positions` adds the
// position after each turn.
std::string game_json(const records::GameRecord& record, const Game& played,
                      bool with_positions = false);

}  // namespace battisi::archive
