#include "server/store/repair/restore.hpp"

#include <fmt/core.h>

#include <map>

#include "server/store/repair/backup.hpp"
#include "server/store/repair/backup_folders.hpp"
#include "server/store/repair/replacement.hpp"
#include "server/store/repair/salvage.hpp"
#include "server/store/schema.hpp"
#include "server/store/tables/counters.hpp"

namespace battisi::store {
namespace {

namespace fs = std::filesystem;

// Nobody uses a draft that was not finished, so it needs no way back.
Database open_draft(const Draft& draft) {
  Database database{draft.path(), Access::write};
  database.script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  return database;
}

// Migrations only add, so an older version is some of the present one's columns.
void fill_from_newer(Database& older, const fs::path& newer) {
  older.run("ATTACH ? AS newer", newer.string());
  std::string script;
  for (Rows tables = older.query(
           "SELECT owner.name, group_concat(info.name) FROM main.sqlite_schema AS owner,"
           " pragma_table_info(owner.name, 'main') AS info WHERE owner.type = 'table'"
           " GROUP BY owner.name");
       tables.next();) {
    const std::string table{tables.bytes()};
    script +=
        fmt::format("DELETE FROM main.{0}; INSERT INTO main.{0} ({1}) SELECT {1} FROM newer.{0};",
                    table, tables.bytes());
  }
  // A version without bans can only shut their phones out.
  if (!older.integer("SELECT 1 FROM pragma_table_info('players', 'main') WHERE name = 'banned'")) {
    script +=
        "UPDATE main.players SET token = lower(hex(randomblob(16)))"
        " WHERE id IN (SELECT id FROM newer.players WHERE banned AND token NOT NULL);";
  }
  older.script(script + "DETACH newer; VACUUM");
}

// Another database, which may know what has happened since the copy was made.
struct Witness {
  Database database;
  Counters counters;
  std::string server_id;

  static std::optional<Witness> in(const fs::path& file) try {
    Database database = Database::at_rest(file);
    database.script("PRAGMA writable_schema = ON");  // Or a file that was cut short is refused.
    const Counters counters = Counters::of(database);
    std::string server_id = server_id_of(database);
    return Witness{std::move(database), counters, std::move(server_id)};
  } catch (const StoreError&) {
    return std::nullopt;
  }
};

// Those of this server that have more than `changes`, by how many they have.
std::map<std::int64_t, Witness> replaced_after(const DataFolder& folder,
                                               const std::string& server_id, std::int64_t changes) {
  std::map<std::int64_t, Witness> found;
  std::error_code error;
  for (fs::directory_iterator place{folder.path() / "replaced", error};
       place != fs::directory_iterator{}; place.increment(error)) {
    auto each = Witness::in(place->path() / database_name);
    if (!each || each->server_id != server_id) continue;
    if (const std::int64_t own = each->counters.changes; own > changes)
      found.emplace(own, *std::move(each));
  }
  return found;
}

}  // namespace

Restore::Restore(const DataFolder& folder, const fs::path& backup, Deletions deletions,
                 const OnProgress& on_progress)
    : folder_(folder) {
  copy_from(backup, on_progress);
  const Draft newer{folder.path() / "migrated.db"};
  Database copy = open_draft(*draft_);
  if (std::cmp_equal(checked_version(copy), migrations().size())) {
    carry_over(copy, backup, deletions);
    return;
  }
  // The copy keeps its version, so that the Battisi that made it can open it too.
  copy.run("VACUUM INTO ?", newer.path().string());
  Database migrated = open_draft(newer);
  migrate(migrated);
  take_up_event_counter(migrated);
  carry_over(migrated, backup, deletions);
  fill_from_newer(copy, newer.path());
  Counters::of(migrated).raise_in(copy);
}

void Restore::copy_from(const fs::path& backup, const OnProgress& on_progress) {
  std::error_code error;
  if (fs::equivalent(backup, folder_.database(), error))
    throw StoreError{backup.string() + " is the database itself"};
  draft_.emplace(folder_.database());
  try {
    Database source = Database::at_rest(backup);
    if (checked_version(source) == 0) throw StoreError{"it is empty"};
    const auto failure =
        damage_in([&] { report_.games = copy_and_check(source, *draft_, on_progress); });
    if (!failure) return;
    // If only an index is damaged, nothing is lost.
    const Salvage salvaged = salvage(source, {}, draft_.emplace(folder_.database()), on_progress);
    const std::int64_t listed = count_losses(source) - count_losses(source, LossKind::folder);
    if (std::ssize(salvaged.losses) > listed) throw damage(*failure);
    report_.games = salvaged.games;
  } catch (const StoreError& failure) {
    const std::string_view advice =
        failure.is_damage()
            ? ". Try an older copy. To save what this one still holds, put it in an empty "
              "folder as battisi.db, and run `battisi archive rescue --data-dir` on that"
            : "";
    throw StoreError{fmt::format("nothing was changed, since {} cannot be restored: {}{}",
                                 backup.string(), failure.what(), advice)};
  }
}

void Restore::carry_over(Database& copy, const fs::path& backup, Deletions deletions) {
  const std::string server_id = server_id_of(copy);
  const std::int64_t changes = Counters::of(copy).changes;
  CarryOver carry{
      copy, deletions,
      std::chrono::floor<records::Millis>(std::chrono::system_clock::now().time_since_epoch())};
  auto old = Witness::in(folder_.database());
  if (old) {
    old->counters.raise_in(copy);
    damage_in([&] {
      report_.games_replaced =
          old->database.integer("SELECT count(*) FROM games WHERE NOT practice");
    });
  }
  report_.skips_ids = !old || old->server_id != server_id;
  if (!report_.skips_ids) {
    // An earlier restore carried over nothing about players and games that its own copy lacked.
    for (auto& [count, replaced] : replaced_after(folder_, server_id, changes))
      carry.take_from(replaced.database, &old->database);
    report_.knows_all = carry.take_from(old->database);
  }

  // On a new card, the daemon's other copies lie beside this one.
  std::vector<Backup> others;
  if (!report_.knows_all) others = backups_in({fs::absolute(backup).parent_path()});
  if (!report_.knows_all && others.empty()) others = find_backups(folder_.path());
  for (const Backup& each : others) {
    auto later = Witness::in(each.file);
    if (!later || later->server_id != server_id || later->counters.changes <= changes) continue;
    later->counters.raise_in(copy);
    carry.take_from(later->database);
    if (!report_.skips_ids) carry.take_from(old->database);  // It has the last word.
    report_.later_backup = each.file;
    break;
  }
  report_.carried = std::move(carry).finish();
  report_.games = copy.integer("SELECT count(*) FROM games WHERE NOT practice").value();
  if (report_.skips_ids) Counters::of(copy).skipped_ahead().raise_in(copy);
}

std::optional<fs::path> Restore::finish() { return replace_database(folder_, *draft_); }

}  // namespace battisi::store
