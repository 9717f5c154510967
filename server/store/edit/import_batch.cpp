#include "server/store/edit/import_batch.hpp"

#include <algorithm>

#include "server/store/repair/backup_series.hpp"
#include "server/store/tables/fingerprint.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/player_rows.hpp"

namespace battisi::store {
namespace {

using records::deleted_name;
using records::GameId;
using records::GameRecord;
using records::TimedAction;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds longest_batch{5};

// It was exported in play, and so has no end.
bool is_snapshot(const GameRecord& game) {
  return game.origin && game.result->reason == Reason::aborted && !game.finished;
}

bool leads_to(const GameRecord& earlier, const GameRecord& later) {
  return earlier.actions.size() <= later.actions.size() &&
         std::ranges::equal(earlier.actions, std::span{later.actions}.first(earlier.actions.size()),
                            {}, &TimedAction::action, &TimedAction::action);
}

// The same game, after an organiser has ruled on it once more.
bool is_correction(const GameRecord& later, const GameRecord& earlier) {
  return later.rulings > earlier.rulings && leads_to(later, earlier) && leads_to(earlier, later);
}

// Whether `later` takes the place of `stored`, which is the same game.
bool supersedes(const GameRecord& later, const GameRecord& stored) {
  return (is_snapshot(stored) && leads_to(stored, later)) || is_correction(later, stored);
}

bool names_agree(const GameRecord& stored, const GameRecord& game) {
  return std::ranges::all_of(both_sides, [&](Side side) {
    if (!stored.seats[side]) return false;
    const std::string& name = stored.seats[side]->name;
    return name == game.seats[side]->name || name == deleted_name ||
           game.seats[side]->name == deleted_name;
  });
}

// `own` with the names in `game`, where an organiser has replaced those since.
GameRecord with_former_names(Database& database, GameRecord own, const GameRecord& game) {
  for (const Side side : both_sides) {
    const auto names = every_name_of(database, own.player_at(side).value_or(0));
    if (std::ranges::find(names, game.seats[side]->name) != names.end())
      own.seats[side]->name = game.seats[side]->name;
  }
  return own;
}

// A game that was played on this server, coming back from an export.
std::optional<GameId> find_own(Database& database, const GameRecord& game) {
  if (game.origin->empty()) return std::nullopt;
  const auto own = find_game(database, *game.origin);
  if (!own || own->origin || own->created.since_1970 != game.created.since_1970)
    return std::nullopt;
  const bool is_alike = fingerprint(*own) == fingerprint(game) || is_correction(*own, game) ||
                        is_correction(game, *own);
  const bool same =
      is_snapshot(game) || (is_alike && names_agree(with_former_names(database, *own, game), game));
  return same ? std::optional{own->id} : std::nullopt;
}

// A deleted name agrees with any, so that an old export does not bring it back. So does a missing
// event or round, since version 0.1.0 kept neither; the first game that has one then claims the
// row.
std::optional<GameId> find_imported(Database& database, const GameRecord& game) {
  const std::string& red = game.seats.red->name;
  const std::string& blue = game.seats.blue->name;
  std::string sql = "SELECT id FROM games WHERE created = ?2 AND origin = ?3 AND fingerprint = ?4";
  sql += red == deleted_name ? " AND ?5 = ?1" : " AND red_name IN (?5, ?1)";
  sql += blue == deleted_name ? " AND ?6 = ?1" : " AND blue_name IN (?6, ?1)";
  sql +=
      " AND (coalesce(?7, ?8) IS NULL OR coalesce(event, round) IS NULL OR (event IS ?7 AND round "
      "IS ?8))"
      " ORDER BY event IS ?7 AND round IS ?8 DESC";
  std::optional<GameId> id;
  if (Rows rows = database.query(sql, deleted_name, game.created.since_1970, *game.origin,
                                 fingerprint(game), red, blue, game.event, game.round);
      rows.next())
    id = rows.optional_text();
  if (id && (game.event || game.round)) {
    const int claimed = database.run(
        "UPDATE games SET event = ?, round = ? WHERE id = ? AND coalesce(event, round) IS NULL",
        game.event, game.round, *id);
    if (claimed > 0) note_change(database);
  }
  return id;
}

// The same game as it was imported at an earlier or a later stage.
std::optional<GameRecord> find_other_stage(Database& database, const GameRecord& game) {
  if (game.origin->empty()) return std::nullopt;
  Rows rows = database.query(select_games(database) + "WHERE created = ? AND origin = ? LIMIT 1",
                             game.created.since_1970, *game.origin);
  if (!rows.next()) return std::nullopt;
  rows.integer();  // Its entry.
  GameRecord stored = read_game(rows);
  const bool related = supersedes(game, stored) || supersedes(stored, game);
  return related && names_agree(stored, game) ? std::optional{std::move(stored)} : std::nullopt;
}

class Batch {
 public:
  explicit Batch(Database& database) : database_(database) {
    Rows server = database.query("SELECT id_key, next_import_serial FROM server");
    if (!server.next()) throw damage("the server's own row is missing");
    id_key_ = static_cast<std::uint64_t>(server.integer());
    next_serial_ = server.integer();
  }

  void take(GameRecord& game) {
    if (!game.origin || !game.result || !game.seats.red || !game.seats.blue)
      throw StoreError{"a game to import must be finished, and have two seats and an origin"};
    game.rematch.reset();
    auto known = find_own(database_, game);
    if (!known) known = find_imported(database_, game);
    const auto stage = known ? std::nullopt : find_other_stage(database_, game);
    if (stage && !supersedes(game, *stage)) known = stage->id;
    if (known) {
      game.id = *known;
      ++result_.counts.known;
    } else if (stage) {
      update(*stage, game);
    } else {
      add(game);
    }
    result_.ids.push_back(game.id);
  }

  EditResult finish() {
    if (result_.counts.added > 0)
      database_.run("UPDATE server SET next_import_serial = ?", next_serial_);
    if (result_.counts.updated > 0) note_change(database_);
    return std::move(result_);
  }

 private:
  void add(GameRecord& game) {
    do {
      game.serial = next_serial_++;
      game.id = records::game_id_for(game.serial, id_key_);
    } while (!put_game(database_, game));
    ++result_.counts.added;
  }

  void update(const GameRecord& stored, GameRecord& game) {
    game.serial = stored.serial;
    game.id = stored.id;
    for (const Side side : both_sides) {
      if (stored.seats[side]->name == deleted_name) game.seats[side]->name = deleted_name;
    }
    replace_game(database_, game);
    ++result_.counts.updated;
  }

  Database& database_;
  std::uint64_t id_key_ = 0;
  std::int64_t next_serial_ = 0;
  EditResult result_;
};

}  // namespace

EditResult import_some(Database& database, std::span<GameRecord> games, Writer writer) {
  const auto deadline = Clock::now() + longest_batch;
  Batch batch{database};
  for (GameRecord& game : games) {
    batch.take(game);
    if (writer == Writer::daemon && Clock::now() >= deadline) break;
  }
  return batch.finish();
}

void link_rematches(Database& database, const LinkRematches& edit) {
  int linked = 0;
  for (const auto& [game, rematch] : edit.links)
    linked += database.run(
        "UPDATE games SET rematch = ?1 WHERE id = ?2 AND origin NOT NULL AND rematch IS NOT ?1",
        rematch, game);
  if (linked > 0) note_change(database);
}

}  // namespace battisi::store
