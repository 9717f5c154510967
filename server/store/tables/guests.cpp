#include "server/store/tables/guests.hpp"

namespace battisi::store {

records::PlayerId last_old_player(Database& database, records::PlayerId guests) {
  return database.integer("SELECT next_player FROM server").value_or(1) - guests - 1;
}

int forget_guests(Database& database, RowIds::Range players) {
  const int forgotten = database.run(
      "DELETE FROM players WHERE id BETWEEN ? AND ? AND token IS NOT NULL AND NOT kept"
      " AND NOT EXISTS (SELECT 1 FROM games WHERE red_player = players.id)"
      " AND NOT EXISTS (SELECT 1 FROM games WHERE blue_player = players.id)",
      players.first, players.last);
  database.run(
      "DELETE FROM phones WHERE player BETWEEN ? AND ?"
      " AND NOT EXISTS (SELECT 1 FROM players WHERE id = player)",
      players.first, players.last);
  return forgotten;
}

void forget_players_of(Database& database, const records::GameRecord& game,
                       records::PlayerId guests) {
  for (const Side side : both_sides) {
    const auto player = game.player_at(side);
    if (player && *player <= last_old_player(database, guests))
      forget_guests(database, {*player, *player});
  }
}

}  // namespace battisi::store
