#include "server/store/repair/check.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/store/repair/row_copy.hpp"
#include "server/store/repair/tables.hpp"

namespace battisi::store {
namespace {

// Never committed. There are enough of each kind to split the page that it goes to, and then to
// merge it, both of which read its neighbours. The blobs need pages from the list of free ones.
void try_new_games(Database& database) {
  if (database.integer("SELECT max(entry) FROM games") > highest_believed_id)
    throw damage("a game's place in the archive is garbled");
  const Transaction trial{database, Access::write};
  database.run(R"(
    WITH RECURSIVE numbers (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM numbers LIMIT 600)
    INSERT INTO games (id, serial, red_player, blue_player, rules, guru_version, seed, pace_ms,
      listed, practice, created, created_synced, status, seq, spent_ms, takebacks, hints, ply,
      actions)
    SELECT '~' || column1 || number, 0, next_player, next_player, '', 0, 0, 0, number % 2, 0, 0, 0,
      column1, 0, 0, 0, 0, 0, zeroblob(iif(number = 1, 8192, 0))
    FROM server, numbers, (VALUES ('waiting'), ('playing'), ('paused'), ('finished')))");
  database.run("DELETE FROM games WHERE id > '~'");
}

// `pragma` is one of SQLite's checks.
void require_ok(Database& database, const std::string& pragma) {
  Rows verdict = database.query(pragma);
  verdict.next();
  std::string_view text = verdict.bytes();
  if (text == "ok") return;
  if (text.starts_with("***")) text.remove_prefix(text.find('\n') + 1);  // It names the schema.
  throw damage(printable(text.substr(0, text.find('\n'))));
}

void read_all_but_games(Database& database, Depth depth) {
  for (const Table& table : tables()) {
    if (table.name == "games") continue;
    if (const auto wrong = damage_in_rows(database, table, every_row, depth)) throw damage(*wrong);
  }
}

// A new game may fall anywhere in one, and a search read any part.
void read_indexes_of_games(Database& database) {
  for (const StoredIndex& index : indexes_of(database, "games")) {
    database.integer(
        fmt::format("SELECT max(+entry) FROM games INDEXED BY {} {}", index.name, index.filter));
  }
}

}  // namespace

std::string Findings::summary() const {
  if (damaged_games > 1) return fmt::format("{} games are damaged", damaged_games);
  return game_damage ? *game_damage : "the file is damaged: " + file_damage.value();
}

Findings check_archive(Database& database, const OnProgress& on_progress,
                       const std::function<void(const DamagedGame&)>& on_damage) {
  Findings findings;
  const auto count_sound = [&](const records::GameSummary& game) {
    if (!game.record.practice) ++findings.sound_games;
    return true;
  };
  const auto count_damaged = [&](const DamagedGame& game) {
    ++findings.damaged_games;
    if (!findings.game_damage) findings.game_damage = game.text();
    if (on_damage) on_damage(game);
  };
  findings.file_damage = damage_in([&] {
    scan_games(database, {.replays = true,
                          .visit = count_sound,
                          .on_damage = count_damaged,
                          .on_progress = on_progress,
                          .with_practice = true});
    database.with_ticks([&] { on_progress(std::nullopt); },
                        [&] {
                          read_all_but_games(database, Depth::with_links);
                          require_ok(database, "PRAGMA integrity_check(1)");
                        });
  });
  return findings;
}

std::optional<std::string> damage_to_essentials(Database& database) {
  return damage_in([&] {
    for (const Table& table : tables()) {
      if (table.name != "games")
        require_ok(database, fmt::format("PRAGMA quick_check({})", table.name));
    }
    read_all_but_games(database, Depth::row_alone);
    read_indexes_of_games(database);
    try_new_games(database);
  });
}

}  // namespace battisi::store
