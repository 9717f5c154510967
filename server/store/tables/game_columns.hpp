// A game record as the columns of the `games` table, but for its actions.
#pragma once

#include "server/records/records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// All three go in the same order. `id` is first.
std::vector<std::string> game_column_names();
void bind_game_columns(Rows& rows, const records::GameRecord& record);
// Throws StoreError if a column holds what no game can.
records::GameRecord read_game_columns(Rows& rows);

// The same columns and the actions, to pass between programs of one version.
void append_game_bytes(std::string& bytes, const records::GameRecord& record);
records::GameRecord take_game_bytes(std::string_view& bytes);

}  // namespace battisi::store
