// Game records to and from the `games` table.
#pragma once

#include "server/records/storage.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// "SELECT entry, id, <every other column> FROM games ", for a WHERE clause to follow.
std::string select_games(Database& database);

// Reads a row of such a query from its `id` on. Throws StoreError if it makes no sense.
records::GameRecord read_game(Rows& rows);

// Each gives the game as its row has it. For one in play, later actions may be in the journal.
std::optional<records::GameRecord> find_game(Database& database, const records::GameId& id);
std::optional<records::GameRecord> find_game(Database& database, std::int64_t entry);

// A new game goes to the end of the archive, unless it is given an `entry`. False, with nothing
// changed, if another game has its id: that takes a rescue which had to make a new key for ids.
[[nodiscard]] bool put_game(Database& database, const records::GameRecord& record,
                            std::optional<std::int64_t> entry = std::nullopt);
// For a game that has been read from this database. One that is_dropped is removed.
void replace_game(Database& database, const records::GameRecord& record);

}  // namespace battisi::store
