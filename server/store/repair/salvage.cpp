#include "server/store/repair/salvage.hpp"

#include <algorithm>

#include "server/store/repair/event_salvage.hpp"
#include "server/store/repair/player_salvage.hpp"
#include "server/store/schema.hpp"
#include "server/store/tables/audit.hpp"
#include "server/store/tables/counters.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/journal.hpp"

namespace battisi::store {
namespace {

using records::GameRecord;

constexpr std::size_t most_backups = 3;

// By the server's id, or else by a token that both have.
bool is_copy_of(Database& damaged, Database& backup) {
  std::string id;
  if (!damage_in([&] { id = server_id_of(damaged); })) return id == server_id_of(backup);
  Rows players = backup.query("SELECT token FROM players ORDER BY id DESC LIMIT 1000");
  while (players.next()) {
    Rows same = damaged.query("SELECT 1 FROM players WHERE token = ?", players.optional_text());
    if (same.next_unless_damaged().value_or(false)) return true;
  }
  Rows games = backup.query("SELECT id, entry FROM games ORDER BY entry DESC LIMIT 1000");
  while (games.next()) {
    const std::string game{games.bytes()};
    Rows same =
        damaged.query("SELECT 1 FROM games WHERE id = ? AND +entry = ?", game, games.integer());
    if (same.next_unless_damaged().value_or(false)) return true;
  }
  return false;
}

class Salvager {
 public:
  Salvager(Database& damaged, Draft& draft) : damaged_(damaged), draft_(draft) {}

  Salvage run(const std::vector<Backup>& backups, const OnProgress& on_progress) && {
    open_backups(backups);
    // Nobody uses a draft that was not finished, so it needs no way back.
    fresh_.script(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -16000");
    migrate(fresh_);
    Transaction transaction{fresh_, Access::write};
    copy_deleted_ids();
    salvage_players(damaged_, backups_, fresh_, report_);
    salvage_audit(damaged_, fresh_);
    salvage_events(damaged_, backups_, fresh_, report_);
    copy_games(on_progress);
    name_players_from_games(fresh_, report_);
    copy_server_row();
    transaction.commit();
    return std::move(report_);
  }

 private:
  void open_backups(const std::vector<Backup>& backups) {
    for (const Backup& each : backups) {
      if (backups_.size() == most_backups) return;
      try {
        Database backup = Database::at_rest(each.file);
        if (checked_version(backup) == 0 || !is_copy_of(damaged_, backup)) continue;
        backups_.push_back(std::move(backup));
        if (!report_.backup) report_.backup = each.file;
      } catch (const StoreError&) {  // NOLINT(bugprone-empty-catch): the next may do.
      }
    }
  }

  void copy_deleted_ids() {
    const auto copy = [&](Database& from) {
      Rows ids = from.query("SELECT id FROM deleted_games");
      while (ids.next_unless_damaged().value_or(false))
        fresh_.run("INSERT OR IGNORE INTO deleted_games VALUES (?)", ids.bytes());
    };
    copy(damaged_);
    if (!backups_.empty()) copy(backups_.front());
  }

  void copy_games(const OnProgress& on_progress) {
    bool all_are_named = true;
    const auto copy = [&](const records::GameSummary& game) {
      if (!add(game.record, game.entry)) report_.casualties.push_back({game.record.id, Fate::lost});
      return true;
    };
    const auto mend = [&](const DamagedGame& game) {
      if (game.entry == 0) all_are_named = false;
      report_.casualties.push_back({game.id, game.entry == 0 ? Fate::lost : recover(game)});
    };
    const auto tick = [&](double done) {
      draft_.sync_if_grown();
      on_progress(done);
    };
    const RowIds unreadable = scan_games(damaged_, {.replays = true,
                                                    .visit = copy,
                                                    .on_damage = mend,
                                                    .on_progress = tick,
                                                    .with_practice = true});
    if (!all_are_named && !backups_.empty()) copy_unnamed(unreadable);
  }

  bool add(const GameRecord& game, std::int64_t entry) {
    if (game.practice && game.result) return false;
    if (fresh_.integer("SELECT 1 FROM games WHERE entry = ?", entry) ||
        !put_game(fresh_, game, entry))
      return false;
    if (!game.practice) ++report_.games;
    return true;
  }

  Fate recover(const DamagedGame& game) {
    if (game.intact_part)
      return add(cut_short(*game.intact_part), game.entry) ? Fate::cut_short : Fate::lost;
    for (Database& backup : backups_) {
      std::optional<GameRecord> copy;
      damage_in([&] { copy = find_game(backup, game.entry); });
      // With its id garbled, a row is known by its place alone.
      const bool is_it =
          copy && (copy->id == game.id || records::parse_game_id(game.id) != game.id);
      if (is_it && !records::damage_of(*copy))
        return add_from(backup, *std::move(copy), game.entry);
    }
    return Fate::lost;
  }

  // A game that was unfinished in the copy may have gone on since, or ended.
  Fate add_from(Database& backup, GameRecord game, std::int64_t entry) {
    const bool is_finished = game.result.has_value();
    if (game.status == records::Status::playing)
      std::ignore = Journal{backup}.bring_up_to_date(game);
    if (!is_finished) game = cut_short(std::move(game));
    if (game.origin) keep_names_deleted(game, entry);
    if (records::damage_of(game) || !add(game, entry)) return Fate::lost;
    return is_finished ? Fate::from_backup : Fate::cut_short;
  }

  // An imported game has no players whose deletion would show, but an index has its names.
  void keep_names_deleted(GameRecord& game, std::int64_t entry) {
    Rows names = damaged_.query(
        "SELECT red_name, blue_name FROM games INDEXED BY imported_games"
        " WHERE created = ? AND origin = ? AND origin NOT NULL AND +entry = ?",
        game.created.since_1970, *game.origin, entry);
    if (!names.next_unless_damaged().value_or(false)) return;
    for (const Side side : both_sides) {
      if (names.bytes() == records::deleted_name && game.seats[side])
        game.seats[side]->name = records::deleted_name;
    }
  }

  // With the index of ids damaged too, the newest copy is believed on what those pages held.
  void copy_unnamed(const RowIds& unreadable) {
    Database& backup = backups_.front();
    const auto copy = [&](records::GameSummary& game) {
      const records::GameId id = game.record.id;
      if (!unreadable.contains(game.entry) ||
          fresh_.integer("SELECT 1 FROM deleted_games WHERE id = ?", id))
        return true;
      const Fate fate = add_from(backup, std::move(game.record), game.entry);
      if (fate != Fate::lost) report_.casualties.push_back({id, fate});
      return true;
    };
    scan_games(backup, {.replays = true, .visit = copy, .on_damage = [](const DamagedGame&) {}});
  }

  // False if `from` does not have it whole.
  bool copy_server_row_of(Database& from) {
    return !damage_in([&] {
      const std::string id = server_id_of(from);
      Counters::of(from).raise_in(fresh_);
      Rows row = from.query("SELECT pin, id_key, probes FROM server");
      row.next();
      const std::string pin{row.bytes()};
      const std::int64_t key = row.integer();
      fresh_.run("UPDATE server SET id = ?, pin = ?, id_key = ?, probes = ? + 1", id, pin, key,
                 row.integer());
    });
  }

  // Not from a backup, whose key may have been voided since.
  void copy_club_settings() {
    const auto columns = [] {
      return std::vector<std::string>{"door_open", "organiser_key", "season", "next_event"};
    };
    Rows row =
        damaged_.query("SELECT " + damaged_.readable_columns("server", columns) + " FROM server");
    row.next();
    const std::int64_t is_open = row.optional_integer().value_or(1);
    fresh_.run("UPDATE server SET door_open = ?, organiser_key = ?", is_open, row.optional_text());
    const std::int64_t season = row.integer();
    fresh_.run("UPDATE server SET season = max(season, ?), next_event = max(next_event, ?)", season,
               row.integer());
  }

  void copy_server_row() {
    const auto next_after = [&](std::string_view sql) {
      return fresh_.integer(sql).value_or(0) + 1;
    };
    const bool is_intact = copy_server_row_of(damaged_);
    report_.has_new_identity =
        !is_intact && (backups_.empty() || !copy_server_row_of(backups_.front()));
    if (is_intact) return copy_club_settings();
    Counters{next_after("SELECT max(serial) FROM games WHERE origin IS NULL"),
             next_after("SELECT max(serial) FROM games WHERE origin NOT NULL"),
             next_after("SELECT max(id) FROM players"), last_entry(damaged_)}
        .raise_in(fresh_);
    Counters::of(fresh_).skipped_ahead().raise_in(fresh_);
  }

  Database& damaged_;
  Draft& draft_;
  Database fresh_{draft_.path(), Access::write};
  std::vector<Database> backups_;  // Newest first.
  Salvage report_;
};

}  // namespace

std::int64_t Salvage::count(Fate fate) const {
  return std::ranges::count(casualties, fate, &Casualty::fate);
}

Salvage salvage(Database& damaged, const std::vector<Backup>& backups, Draft& draft,
                const OnProgress& on_progress) {
  return Salvager{damaged, draft}.run(backups, on_progress);
}

}  // namespace battisi::store
