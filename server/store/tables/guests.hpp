// Players without a game, of whom only the newest are remembered.
#pragma once

#include "server/records/records.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

// A player without a game is forgotten once this many newer players have come.
inline constexpr records::PlayerId usual_guests = 10000;

// The highest id of those who are forgotten if they have no game.
records::PlayerId last_old_player(Database& database, records::PlayerId guests = usual_guests);

// Forgets those in the range who have no game. Gives how many.
int forget_guests(Database& database, RowIds::Range players);

// Call when a game is removed: it may be all that kept its players.
void forget_players_of(Database& database, const records::GameRecord& game,
                       records::PlayerId guests = usual_guests);

}  // namespace battisi::store
