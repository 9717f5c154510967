#include "server/store/repair/player_salvage.hpp"

#include "battisi/engine/text.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {
namespace {

using records::PlayerId;

constexpr std::string_view add_player_sql =
    "INSERT OR IGNORE INTO players (id, name, token, last_game) VALUES (?, ?, ?, ?)";

std::vector<std::string> club_columns() {
  return {"former_names", "next_token", "code",  "merged_into", "bot",
          "organiser",    "banned",     "added", "kept",        "code_replaces_token"};
}

void copy_club_columns(PlayerId id, Rows& row, Database& to) {
  constexpr int texts = 3;
  constexpr int flags = 6;
  Rows update = to.query(
      "UPDATE players SET former_names = ?, next_token = ?, code = ?, merged_into = ?, bot = ?,"
      " organiser = ?, banned = ?, added = ?, kept = ?, code_replaces_token = ? WHERE id = ?");
  for (int text = 0; text < texts; ++text) update.bind(row.optional_text());
  update.bind(row.optional_integer());
  for (int flag = 0; flag < flags; ++flag) update.bind(row.integer());
  update.bind(id);
  update.next();
}

RowIds copy_readable_players(Database& from, RowIds::Range range, Database& to) {
  RowIds unreadable;
  const auto copy = [&](PlayerId id, Rows& row) {
    const std::string name{row.bytes()};
    const auto token = row.optional_text();
    if (to.run(add_player_sql, id, printable(name), token, row.optional_text()) > 0)
      copy_club_columns(id, row, to);
  };
  walk_rows(from,
            "SELECT id, name, token, last_game, " + from.readable_columns("players", club_columns) +
                " FROM players WHERE id BETWEEN ?1 AND ?2 ORDER BY id",
            range, copy, unreadable);
  return unreadable;
}

// False if the index is damaged too.
bool copy_from_index(Database& damaged, const RowIds& unreadable, Database& fresh) {
  Rows index = damaged.query(
      "SELECT id, token FROM players INDEXED BY sqlite_autoindex_players_1 ORDER BY token");
  while (const auto has_row = index.next_unless_damaged()) {
    if (!*has_row) return true;
    const PlayerId id = index.integer();
    const auto token = index.optional_text();
    if (unreadable.contains(id))
      fresh.run(add_player_sql, id, token ? records::unknown_name : records::deleted_name, token,
                std::nullopt);
  }
  return false;
}

void take_names(Database& backup, Database& fresh) {
  Rows known = backup.query("SELECT id, name, last_game, token, " +
                            backup.readable_columns("players", club_columns) +
                            " FROM players WHERE token NOT NULL");
  while (known.next_unless_damaged().value_or(false)) {
    const PlayerId id = known.integer();
    const std::string name{known.bytes()};
    const auto last_game = known.optional_text();
    if (fresh.run("UPDATE players SET name = ?, last_game = ? WHERE token = ? AND name = ?", name,
                  last_game, known.bytes(), records::unknown_name) > 0)
      copy_club_columns(id, known, fresh);
  }
}

}  // namespace

void salvage_players(Database& damaged, std::span<Database> backups, Database& fresh,
                     Salvage& report) {
  const RowIds unreadable = copy_readable_players(damaged, {1, last_player(damaged)}, fresh);
  if (unreadable.empty()) return;
  const bool all_are_known = copy_from_index(damaged, unreadable, fresh);
  report.may_have_lost_players = !all_are_known;
  for (Database& backup : backups) {
    take_names(backup, fresh);
    if (all_are_known) continue;
    for (const RowIds::Range range : unreadable.ranges())
      copy_readable_players(backup, range, fresh);
  }
  // A role, a code or a next token may have been taken away since the backup.
  for (const RowIds::Range range : unreadable.ranges())
    fresh.run(
        "UPDATE players SET organiser = 0, code = NULL, next_token = NULL WHERE id BETWEEN ? AND ?",
        range.first, range.last);
}

void name_players_from_games(Database& fresh, Salvage& report) {
  fresh.run(
      "UPDATE players SET name = coalesce((SELECT name FROM (SELECT entry, red_name AS name FROM "
      "games"
      " WHERE red_player = players.id UNION ALL SELECT entry, blue_name FROM games"
      " WHERE blue_player = players.id) ORDER BY entry DESC LIMIT 1), name) WHERE name = ?",
      records::unknown_name);
  fresh.run("UPDATE players SET appearance = appearance_of(name)");
  report.names_lost =
      fresh.integer("SELECT count(*) FROM players WHERE name = ?", records::unknown_name).value();
}

}  // namespace battisi::store
