#include "server/store/repair/backup_series.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "server/records/calendar.hpp"
#include "server/store/repair/backup.hpp"

namespace battisi::store {

namespace fs = std::filesystem;

// Every change that matters moves one of these, and none of them needs a write of its own. Moves
// count the same in the journal as in their game, so a start, which folds it, is no change.
std::string summary_of_contents(Database& database) {
  Rows row = database.query(R"(
    SELECT printf('%d %d %d %d ', next_serial, next_import_serial, next_player, probes) || (
      SELECT printf('%d %d %d %d %d', count(*), total(status = 'waiting'), total(takebacks),
        total(hints), total(length(actions)) + (
          SELECT total(length(journal.actions)) FROM journal CROSS JOIN games ON id = game
          WHERE status = 'playing' AND journal.seq >= games.seq))
      FROM games WHERE status IN ('waiting', 'playing', 'paused'))
    FROM server
    WHERE probes > 0 OR EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM games))");
  return row.next() ? std::string{row.bytes()} : "";
}

void note_change(Database& database) { database.run("UPDATE server SET probes = probes + 1"); }

BackupSeries::BackupSeries(fs::path data_folder, const BackupPolicy& policy, std::string server_id)
    : data_folder_(std::move(data_folder)),
      folder_((fs::absolute(policy.folder.value_or(usual_backup_folder(data_folder_))) / "")
                  .parent_path()),
      kept_(static_cast<std::size_t>(policy.kept)),
      server_id_(std::move(server_id)) {}

void BackupSeries::require_folder() const {
  if (is_elsewhere()) require_backup_folder(data_folder_, folder_);
}

std::vector<Backup> BackupSeries::copies_in(const std::vector<fs::path>& folders) const {
  std::vector<Backup> own = backups_in(folders);
  std::erase_if(own, [&](const Backup& each) { return each.server_id != server_id_; });
  return own;
}

std::vector<Backup> BackupSeries::removable_in(const std::vector<fs::path>& folders) const {
  std::vector<Backup> own = copies_in(folders);
  std::erase_if(own, [held = last_held_backup(data_folder_)](const Backup& each) {
    return each.number <= held;
  });
  return own;
}

std::optional<Backup> BackupSeries::newest() const {
  const std::vector<Backup> own = copies_in({folder_});
  return own.empty() ? std::nullopt : std::optional{own.front()};
}

bool BackupSeries::is_behind(const std::string& contents) const {
  const auto latest = newest();
  if (!latest) return !contents.empty();
  try {
    Database copy = Database::at_rest(latest->file);
    return summary_of_contents(copy) != contents;
  } catch (const StoreError&) {  // A copy that cannot be read is as good as none.
    return true;
  }
}

void BackupSeries::make_room(std::uintmax_t bytes) const {
  const std::uintmax_t to_spare = share_a_disk(folder_, data_folder_) ? bytes + spare_bytes : 0;
  std::error_code error;
  std::uintmax_t free = fs::space(folder_, error).available;
  if (error) fail_on_path(folder_, error.value());
  std::vector<Backup> own = removable_in({folder_});
  std::vector<fs::path> to_go;
  for (; free < bytes + to_spare && own.size() > 1; own.pop_back()) {
    to_go.push_back(own.back().file);
    if (const std::uintmax_t size = fs::file_size(to_go.back(), error); !error) free += size;
  }
  const bool is_enough = free >= bytes + to_spare;
  // Play needs the data's disk more than the older copies do.
  if (is_enough || to_spare > 0) {
    for (const fs::path& file : to_go) fs::remove(file, error);
  }
  if (!is_enough) {
    throw StoreError{fmt::format("{} needs {} MB free, and has {}", folder_.string(),
                                 (bytes + to_spare) / 1'000'000 + 1, free / 1'000'000)};
  }
}

// Copies on a stick also push out those that were made in the usual folder while it was away, but
// not the other way round.
void BackupSeries::thin_out(const Backup& made, std::optional<std::int64_t> replaces_from) const {
  std::vector<fs::path> folders{folder_};
  const fs::path usual = usual_backup_folder(data_folder_);
  std::error_code error;
  if (!fs::equivalent(folder_, usual, error)) folders.push_back(usual);
  std::size_t newer_here = 1;
  std::size_t newer = 1;
  for (const Backup& each : removable_in(folders)) {
    if (each.number >= made.number) continue;
    const bool is_here = each.file.parent_path() == folder_;
    if ((replaces_from && each.number >= *replaces_from) ||
        (is_here ? newer_here : newer) >= kept_) {
      fs::remove(each.file, error);
    } else {
      ++newer;
      if (is_here) ++newer_here;
    }
  }
}

Backup BackupSeries::add(Database& database, records::Millis date, const OnProgress& on_progress,
                         std::optional<std::int64_t> replaces_from) const {
  require_folder();
  if (!is_elsewhere()) {
    if (::mkdir(folder_.c_str(), 0700) != 0 && errno != EEXIST) fail_on_path(folder_, errno);
    give_to_owner_of(data_folder_, folder_);
  }
  // The draft's name is always the same, so that the next one removes what a crash left.
  Draft draft{folder_ / fmt::format("battisi-next-{}.db", server_id_)};
  make_room(bytes_in_use(database));
  copy_and_check(database, draft, on_progress);

  const std::int64_t number =
      std::max(newest().value_or(Backup{}).number, last_backup_number(data_folder_)) + 1;
  const Backup made{
      folder_ / fmt::format("battisi-{:06}-{}-{}.db", number, records::date_text(date), server_id_),
      number, server_id_};
  if (is_elsewhere()) {
    remember_backup(data_folder_, made);
  } else {
    give_to_owner_of(data_folder_, draft.path());
  }
  draft.take_place(made.file);
  thin_out(made, replaces_from);
  return made;
}

}  // namespace battisi::store
