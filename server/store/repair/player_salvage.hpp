// The `players` table of a salvage.
#pragma once

#include <span>

#include "server/store/repair/salvage.hpp"

namespace battisi::store {

// A player is the pair of an id and a token, which the table and its index each hold.
void salvage_players(Database& damaged, std::span<Database> backups, Database& fresh,
                     Salvage& report);

// Once the games are in: those who lost their name get the one from their latest game.
void name_players_from_games(Database& fresh, Salvage& report);

}  // namespace battisi::store
