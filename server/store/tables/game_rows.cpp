#include "server/store/tables/game_rows.hpp"

#include <fmt/core.h>

#include "server/store/tables/fingerprint.hpp"
#include "server/store/tables/game_columns.hpp"
#include "server/store/tables/packing.hpp"

namespace battisi::store {
namespace {

using records::GameRecord;

std::vector<std::string> selected_columns() {
  std::vector<std::string> names = game_column_names();
  names.insert(names.end(), {"ply", "actions"});
  return names;
}

// An update, not a replacement, so that the game keeps its place in the archive.
std::string upsert_sql() {
  std::vector<std::string> names = selected_columns();
  names.emplace_back("fingerprint");
  std::string columns = "entry";
  std::string marks = "?";
  std::string updates;
  for (const std::string& name : names) {
    columns += ", " + name;
    marks += ", ?";
    if (name != "id")
      updates += fmt::format("{0}{1} = excluded.{1}", updates.empty() ? "" : ", ", name);
  }
  return fmt::format(
      "INSERT INTO games ({}) VALUES ({}) ON CONFLICT (id) DO UPDATE SET {}"
      " WHERE serial = excluded.serial",
      columns, marks, updates);
}

// A daemon may still know a player whom the operator has deleted by their name.
bool seats_deleted_player(Database& database, const GameRecord& record, Side side) {
  const auto player = record.player_at(side);
  return player && record.seats[side]->name != records::deleted_name &&
         database.integer("SELECT 1 FROM players WHERE id = ? AND token IS NULL", *player);
}

std::optional<GameRecord> first_game_of(Rows rows) {
  if (!rows.next()) return std::nullopt;
  rows.integer();  // Its entry.
  return read_game(rows);
}

}  // namespace

std::string select_games(Database& database) {
  return "SELECT entry, " + database.readable_columns("games", selected_columns) + " FROM games ";
}

GameRecord read_game(Rows& rows) {
  GameRecord record = read_game_columns(rows);
  const std::int64_t ply = rows.integer();
  const std::string_view actions = rows.bytes();
  record.actions.reserve(actions.size() / 4);
  unpack(actions, record.actions);
  if (ply != std::ssize(record.actions)) throw damage("its moves are not as many as it says");
  return record;
}

std::optional<GameRecord> find_game(Database& database, const records::GameId& id) {
  return first_game_of(database.query(select_games(database) + "WHERE id = ?", id));
}

std::optional<GameRecord> find_game(Database& database, std::int64_t entry) {
  return first_game_of(database.query(select_games(database) + "WHERE entry = ?", entry));
}

bool put_game(Database& database, const GameRecord& record, std::optional<std::int64_t> entry) {
  static const std::string sql = upsert_sql();
  if (record.result && database.integer("SELECT 1 FROM deleted_games WHERE id = ?", record.id))
    return true;
  for (const Side side : both_sides) {
    if (!seats_deleted_player(database, record, side)) continue;
    GameRecord nameless = record;
    nameless.seats[side]->name = records::deleted_name;
    return put_game(database, nameless, entry);
  }
  Rows rows = database.query(sql, entry);
  bind_game_columns(rows, record);
  rows.bind(std::ssize(record.actions));
  rows.bind(Blob{packed(record.actions)});
  rows.bind(record.origin ? std::optional{fingerprint(record)} : std::nullopt);
  rows.next();
  return database.changes() > 0;
}

void replace_game(Database& database, const GameRecord& record) {
  if (record.is_dropped()) {
    database.run("DELETE FROM games WHERE id = ?", record.id);
  } else if (!put_game(database, record)) {
    throw damage("another game has the id " + record.id);
  }
}

}  // namespace battisi::store
