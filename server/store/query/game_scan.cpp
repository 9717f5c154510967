#include "server/store/query/game_scan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/records/sound_game.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/journal.hpp"

namespace battisi::store {
namespace {

using records::GameRecord;

constexpr std::string_view lost_actions = "its latest moves cannot be read";

class Scanner {
 public:
  Scanner(Database& database, const GameScan& scan) : database_(database), scan_(scan) {}

  RowIds run() && {
    const std::int64_t before = scan_.entries.first - 1;
    const std::int64_t entries = std::min(scan_.entries.last, last_entry(database_)) - before;
    for (std::int64_t done = 0; done < entries;) {
      const std::int64_t length = std::min(ids_per_step, entries - done);
      const std::int64_t first = before + 1 + (scan_.newest_first ? entries - done - length : done);
      if (!visit_range({first, first + length - 1})) break;
      done += length;
      if (scan_.on_progress)
        scan_.on_progress(static_cast<double>(done) / static_cast<double>(entries));
    }
    if (!unreadable_.empty()) report_unreadable();
    return std::move(unreadable_);
  }

 private:
  bool visit_range(RowIds::Range range) {
    games_.clear();
    damaged_.clear();
    {
      const Transaction snapshot{database_, Access::read};
      const auto take = [this](std::int64_t entry, Rows& row) { read_row(entry, row); };
      walk_rows(database_, sql_, range, take, unreadable_);
    }
    for (DamagedGame& game : damaged_) {
      if (game.id.empty()) game.id = id_at(game.entry);
      report(game);
    }
    if (scan_.newest_first) std::ranges::reverse(games_);
    return std::ranges::all_of(games_, scan_.visit);
  }

  void read_row(std::int64_t entry, Rows& row) {
    GameRecord record;
    if (auto why = damage_in([&] { record = read_game(row); }))
      return damaged_.push_back({entry, {}, *std::move(why)});
    if (record.practice && !scan_.with_practice) return;
    const bool is_whole =
        record.status != records::Status::playing || journal().bring_up_to_date(record);
    if (scan_.wanted && !scan_.wanted(record)) return;
    std::optional<std::string> wrong{records::contradiction_in(record)};
    std::optional<Game> played;
    if (scan_.replays) {
      auto sound = records::sound_game(record);
      if (!sound) wrong = sound.error().message;
      if (sound) played = *std::move(sound);
    }
    if (wrong) return damaged_.push_back({entry, record.id, *std::move(wrong)});
    if (!is_whole) return damaged_.push_back({entry, record.id, std::string{lost_actions}, record});
    const int ply = static_cast<int>(record.actions.size());
    games_.push_back({{entry, std::move(record), ply}, std::move(played)});
  }

  // Once, and only if a game is in play.
  const Journal& journal() { return journal_ ? *journal_ : journal_.emplace(database_); }

  records::GameId id_at(std::int64_t entry) {
    Rows row = database_.query("SELECT id FROM games WHERE entry = ?", entry);
    return row.next_unless_damaged().value_or(false) ? records::GameId{row.bytes()} : "";
  }

  // The index of ids says which games the damaged pages held.
  void report_unreadable() {
    constexpr std::string_view why = "its page cannot be read";
    Rows index = database_.query(
        "SELECT entry, id FROM games INDEXED BY sqlite_autoindex_games_1 ORDER BY id");
    while (const auto has_row = index.next_unless_damaged()) {
      if (!*has_row) return;
      const std::int64_t entry = index.integer();
      if (unreadable_.contains(entry))
        report({entry, records::GameId{index.bytes()}, std::string{why}});
    }
    report({.why = "their pages cannot be read, and nor can the list of their ids"});
  }

  void report(const DamagedGame& game) const {
    if (!scan_.on_damage) throw damage(game.text());
    scan_.on_damage(game);
  }

  Database& database_;
  const GameScan& scan_;
  const std::string sql_ = select_games(database_) + "WHERE entry BETWEEN ?1 AND ?2 ORDER BY entry";
  std::optional<Journal> journal_;
  RowIds unreadable_;
  std::vector<ScannedGame> games_;
  std::vector<DamagedGame> damaged_;
};

}  // namespace

std::string DamagedGame::text() const {
  if (entry == 0 && id.empty()) return "some games are damaged: " + why;
  return fmt::format("game {} is damaged: {}", printable(id), printable(why));
}

RowIds scan_games(Database& database, const GameScan& scan) {
  return Scanner{database, scan}.run();
}

std::int64_t count_games(Database& database, records::Status status) {
  return database.integer("SELECT count(*) FROM games WHERE status = ?", status).value_or(0);
}

std::optional<GameRecord> find_archived_game(Database& database, const records::GameId& id) {
  const Transaction snapshot{database, Access::read};
  std::optional<GameRecord> record;
  auto why = damage_in([&] { record = find_game(database, id); });
  if (record && record->status == records::Status::playing &&
      !Journal{database}.bring_up_to_date(*record))
    why = lost_actions;
  if (record && !why) why = records::damage_of(*record);
  if (why) throw damage(DamagedGame{.id = id, .why = *why}.text());
  if (record && record->practice) record.reset();
  return record;
}

GameRecord archived_game(Database& database, const records::GameId& id) {
  if (auto record = find_archived_game(database, id)) return *std::move(record);
  std::string message = "the archive has no game " + id;
  Rows imported = database.query("SELECT id FROM games WHERE origin = ? LIMIT 1", id);
  if (imported.next_unless_damaged().value_or(false))
    message += fmt::format("; one that had this id was imported as {}", imported.bytes());
  throw StoreError{message};
}

}  // namespace battisi::store
