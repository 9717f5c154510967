#include "server/store/repair/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/audit.hpp"
#include "server/store/tables/counters.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/game_rows.hpp"

namespace battisi::store {
namespace {

void read_player_rows(Database& database, RowIds::Range range) {
  Rows rows =
      database.query("SELECT name FROM players WHERE id BETWEEN ? AND ?", range.first, range.last);
  while (rows.next()) {
    if (const std::string_view name = rows.bytes(); printable(name) != name)
      throw damage("a name is garbled");
  }
}

void read_game_rows(Database& database, RowIds::Range range) {
  Rows rows = database.query(select_games(database) + "WHERE entry BETWEEN ? AND ?", range.first,
                             range.last);
  while (rows.next()) {
    rows.integer();  // Its entry.
    if (const auto wrong = records::damage_of(read_game(rows))) throw damage(*wrong);
  }
}

void read_server_row(Database& database, RowIds::Range /*range*/) { server_id_of(database); }

}  // namespace

std::span<const Table> tables() {
  static const std::vector<Table> all{
      {.name = "losses", .rules = {{"first_row", "first_row <= last_row"}}},
      {.name = "deleted_games", .is_copied = false, .mend = mend_deleted_games},
      {.name = "audit", .read = read_audit_rows, .loss = LossKind::log, .mend = mend_audit},
      {.name = "players",
       .read = read_player_rows,
       .rules = {{"id", "id > 0"},
                 {"banned", "(bot | organiser | banned | added | kept) IN (0, 1)"},
                 {"merged_into", "merged_into > 0 AND merged_into != id"}},
       .loss = LossKind::player,
       .subject = {"red", "'p' || rowid"},
       .mend = mend_players},
      // A lost row costs only a cookie.
      {.name = "phones", .rules = {{"player", "player > 0"}}, .subject = {"red", "'p' || player"}},
      {.name = "games",
       .read = read_game_rows,
       .loss = LossKind::game,
       .subject = {"game, red, blue, detail",
                   "id, 'p' || red_player, 'p' || blue_player,"
                   " iif(red_name = '(deleted)', 'red', '') ||"
                   " iif(blue_name = '(deleted)', 'blue', '')"},
       .mend = mend_games},
      // Its rows are read with the games in play, and a rescue folds them into those.
      {.name = "journal",
       .rules = {{"game", "length(game) = 6 AND game NOT GLOB '*[^0-9A-Z]*' AND seq >= 0"}},
       .is_copied = false,
       .mend = mend_games_in_play},
      {.name = "events",
       .read = read_event_rows,
       .rules = {{"id", "id > 0 AND (rated | paused | finished) IN (0, 1)"},
                 {"pinned", "(real_boards | pinned | caps_unplayed_wins) IN (0, 1)"}},
       .loss = LossKind::event,
       .subject = {"event", "rowid"},
       .mend = mend_events},
      {.name = "entrants",
       .read = read_entrant_rows,
       .rules = {{"player", "id = 'p' || player"}},
       .links = {{"event", "event IN (SELECT id FROM events)"}},
       .loss = LossKind::entrant,
       .subject = {"event, red", "event, id"},
       .mend = mend_entrants},
      {.name = "pairings",
       .read = read_pairing_rows,
       .rules = {{"blue", "red != blue"}, {"blue", "coalesce(blue, red_halves) NOT NULL"}},
       .links = {{"red",
                  "(SELECT count(*) FROM entrants WHERE event = pairings.event"
                  " AND id IN (red, blue)) = 1 + (blue NOT NULL)"},
                 {"number",
                  "NOT EXISTS (SELECT 1 FROM pairings AS one WHERE (one.event, one.round,"
                  " one.board) = (pairings.event, pairings.round, pairings.board)"
                  " AND one.number = pairings.number - 1 AND (one.red IN (pairings.red,"
                  " pairings.blue) AND one.blue IN (pairings.red, pairings.blue)) IS NOT 1)"}},
       .loss = LossKind::pairing,
       .subject = {"event, round, board, place, red, blue, game",
                   "event, round, board, number, red, blue, game"},
       .mend = mend_pairings},
      {.name = "ledger",
       .rules = {{"red", "min(number, red, blue, season) > 0"},
                 {"red_halves", "red_halves BETWEEN 0 AND 2"},
                 {"subject", "subject NOT GLOB '*[^0-9A-Ze/]*'"}},
       .loss = LossKind::rating,
       .subject = {"detail, red, blue", "subject, 'p' || red, 'p' || blue"},
       .mend = mend_ledger},
      {.name = "server",
       .read = read_server_row,
       .rules = {{"only_row", "only_row = 1"},
                 {"id", "id NOT GLOB '*[^0-9a-f]*' AND pin NOT GLOB '*[^0-9]*'"},
                 {"next_serial", "min(next_serial, next_import_serial, next_player - 1) >= 0"},
                 {"season", "min(season, next_event) > 0"}},
       .is_copied = false,
       .mend = mend_server}};
  return all;
}

const Table& table_named(std::string_view name) {
  return *std::ranges::find(tables(), name, &Table::name);
}

std::optional<std::string> damage_in_rows(Database& database, const Table& table,
                                          RowIds::Range rows, Depth depth) {
  const auto require = [&](const RowRule& rule) {
    if (!database.integer("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table.name,
                          rule.column))
      return;
    if (database.integer(fmt::format("SELECT 1 FROM {} WHERE rowid BETWEEN ? AND ? AND NOT ({})",
                                     table.name, rule.condition),
                         rows.first, rows.last))
      throw damage("a row is garbled");
  };
  const auto wrong = damage_in([&] {
    if (!database.has_table(table.name)) return;
    if (table.read != nullptr) table.read(database, rows);
    std::ranges::for_each(table.rules, require);
    if (depth == Depth::with_links) std::ranges::for_each(table.links, require);
  });
  return wrong ? std::optional{fmt::format("in the table {}, {}", table.name, *wrong)} : wrong;
}

}  // namespace battisi::store
