#include "server/store/tables/phone_rows.hpp"

namespace battisi::store {

// The player may have been merged or deleted since they were welcomed.
void note_phone_use(Database& database, const records::PhoneUse& use) {
  const auto player = database.integer(
      "SELECT id FROM players WHERE token NOT NULL"
      " AND id = (SELECT coalesce(merged_into, id) FROM players WHERE id = ?)",
      use.player);
  if (!player) return;
  database.run("INSERT OR REPLACE INTO phones VALUES (?, ?, ?)", use.phone, *player, use.token);
  database.run(
      "DELETE FROM phones WHERE rowid IN"
      " (SELECT rowid FROM phones WHERE phone = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
      use.phone, records::max_players_of_phone);
  database.run(
      "DELETE FROM phones WHERE rowid IN"
      " (SELECT rowid FROM phones WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
      *player, records::max_phones_of_player);
}

// On a phone that had both, the later use counts.
void merge_phones(Database& database, records::PlayerId from, records::PlayerId into) {
  database.run(
      "DELETE FROM phones WHERE player IN (?1, ?2) AND rowid < (SELECT max(rowid) FROM phones"
      " AS later WHERE phone = phones.phone AND player IN (?1, ?2))",
      from, into);
  database.run("UPDATE phones SET player = ?2 WHERE player = ?1", from, into);
}

}  // namespace battisi::store
