#include "server/store/repair/backup_series.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/records/calendar.hpp"
#include "server/store/repair/backup.hpp"

namespace battisi::store {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view usual_name = "backups";
// A link to a folder elsewhere, by which the commands find it without reading the settings.
constexpr std::string_view link_name = "backups-elsewhere";

// "battisi-000012-2026-03-09-c6e472d9b4c96459.db"
std::optional<Backup> as_backup(const fs::path& file) {
  constexpr std::string_view start = "battisi-";
  const std::string name = file.stem();
  if (file.extension() != ".db" || !name.starts_with(start)) return std::nullopt;
  const std::string_view rest = std::string_view{name}.substr(start.size());
  const auto number = parse_integer(rest.substr(0, rest.find('-')), 1, 999'999'999);
  if (!number) return std::nullopt;
  return Backup{file, *number, name.substr(name.rfind('-') + 1)};
}

std::vector<Backup> backups_in(std::initializer_list<fs::path> folders) {
  std::vector<Backup> found;
  for (const fs::path& folder : folders) {
    std::error_code error;
    for (fs::directory_iterator each{folder, error}; each != fs::directory_iterator{};
         each.increment(error)) {
      if (auto backup = as_backup(each->path())) found.push_back(*std::move(backup));
    }
  }
  std::ranges::sort(found, std::greater{}, &Backup::number);
  return found;
}

bool share_a_disk(const fs::path& one, const fs::path& other) {
  struct stat first{};
  struct stat second{};
  return ::stat(one.c_str(), &first) != 0 || ::stat(other.c_str(), &second) != 0 ||
         first.st_dev == second.st_dev;
}

}  // namespace

// Every change that matters moves one of these, and none of them needs a write of its own.
std::string summary_of_contents(Database& database) {
  if (database.integer("SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM games)") ==
      0)
    return {};
  Rows row = database.query(
      "SELECT printf('%d %d %d %d %d ', next_serial, next_import_serial, next_player, probes,"
      " (SELECT count(*) FROM journal)) || (SELECT printf('%d %d %d %d', count(*),"
      " total(status = 'waiting'), total(seq), total(hints))"
      " FROM games WHERE status IN ('waiting', 'playing', 'paused')) FROM server");
  return row.next() ? std::string{row.bytes()} : "";
}

void note_change(Database& database) { database.run("UPDATE server SET probes = probes + 1"); }

std::vector<Backup> find_backups(const fs::path& data_folder) {
  std::error_code error;
  return backups_in({data_folder / usual_name, fs::read_symlink(data_folder / link_name, error)});
}

BackupSeries::BackupSeries(fs::path data_folder, const BackupPolicy& policy, std::string server_id)
    : data_folder_(std::move(data_folder)),
      folder_(fs::absolute(policy.folder.value_or(data_folder_ / usual_name))),
      is_usual_folder_(folder_ == fs::absolute(data_folder_ / usual_name)),
      kept_(static_cast<std::size_t>(policy.kept)),
      server_id_(std::move(server_id)) {}

std::vector<Backup> BackupSeries::copies() const {
  std::vector<Backup> own = backups_in({folder_});
  std::erase_if(own, [&](const Backup& each) { return each.server_id != server_id_; });
  return own;
}

std::optional<Backup> BackupSeries::newest() const {
  const std::vector<Backup> own = copies();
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

// A folder elsewhere is never made: without its stick, that would fill the card instead.
void BackupSeries::prepare_folder() const {
  std::error_code error;
  if (is_usual_folder_) {
    if (::mkdir(folder_.c_str(), 0700) != 0 && errno != EEXIST) fail_on_path(folder_, errno);
    give_to_owner_of(data_folder_, folder_);
  } else if (!fs::is_directory(folder_, error)) {
    throw StoreError{fmt::format("the folder {} is not there", folder_.string())};
  } else if (fs::read_symlink(data_folder_ / link_name, error) != folder_) {
    fs::remove(data_folder_ / link_name, error);
    fs::create_directory_symlink(folder_, data_folder_ / link_name, error);
  }
}

void BackupSeries::make_room(std::uintmax_t bytes) const {
  const std::uintmax_t to_spare = share_a_disk(folder_, data_folder_) ? bytes + spare_bytes : 0;
  std::error_code error;
  std::uintmax_t free = fs::space(folder_, error).available;
  if (error) fail_on_path(folder_, error.value());
  std::vector<Backup> own = copies();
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

void BackupSeries::add(Database& database, records::Millis date,
                       const OnProgress& on_progress) const {
  prepare_folder();
  // The draft's name is always the same, so that the next one removes what a crash left.
  Draft draft{folder_ / fmt::format("battisi-next-{}.db", server_id_)};
  make_room(bytes_in_use(database));
  copy_and_check(database, draft, on_progress);

  std::int64_t number = newest().value_or(Backup{}).number;
  for (const Backup& elsewhere : find_backups(data_folder_))
    number = std::max(number, elsewhere.number);
  if (is_usual_folder_) give_to_owner_of(data_folder_, draft.path());
  draft.take_place(folder_ / fmt::format("battisi-{:06}-{}-{}.db", number + 1,
                                         records::date_text(date), server_id_));

  std::error_code error;
  for (std::vector<Backup> own = copies(); own.size() > kept_; own.pop_back())
    fs::remove(own.back().file, error);
}

}  // namespace battisi::store
