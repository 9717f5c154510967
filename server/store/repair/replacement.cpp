#include "server/store/repair/replacement.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/sqlite.hpp"

namespace battisi::store {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) { return ::access(path.c_str(), F_OK) == 0; }

// A file and its log cannot be replaced in one step, and an old log would ruin a new file. So the
// log is folded in first. The connection that this gives keeps every other program out.
std::optional<Database> without_log(const fs::path& file) {
  if (!is_there(file)) return std::nullopt;
  try {
    Database database{file, Access::write};
    database.script(
        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; COMMIT");
    return database;
  } catch (const StoreError& error) {
    if (error.is_damage()) return std::nullopt;  // It could not be used as it is, either.
    if (error.cause != StoreError::Cause::in_use) throw;
    throw StoreError{"another program is reading the database; try again when it has ended"};
  }
}

fs::path make_place(const DataFolder& folder) {
  const fs::path places = folder.path() / "replaced";
  if (::mkdir(places.c_str(), 0700) != 0 && errno != EEXIST) fail_on_path(places, errno);
  give_to_owner_of(folder.path(), places);
  for (int number = 1;; ++number) {
    const fs::path place = places / std::to_string(number);
    std::error_code error;
    // A run that was killed at the last moment left only a second name for the present database.
    if (fs::equivalent(place / database_name, folder.database(), error))
      fs::remove(place / database_name, error);
    ::rmdir(place.c_str());  // Only if it is empty.
    if (::mkdir(place.c_str(), 0700) == 0) {
      give_to_owner_of(folder.path(), place);
      sync_path(places);
      return place;
    }
    if (errno != EEXIST) fail_on_path(place, errno);
  }
}

void keep_in(const fs::path& place, const fs::path& file) {
  const fs::path kept = place / file.filename();
  if (::link(file.c_str(), kept.c_str()) == 0) return;
  std::error_code error;  // Some file systems have no links.
  if (!fs::copy_file(file, kept, error)) fail_on_path(kept, error.value());
  sync_path(kept);
}

}  // namespace

std::optional<fs::path> replace_database(const DataFolder& folder, Draft& draft) {
  const fs::path file = folder.database();
  const fs::path log = file.string() + "-wal";
  give_to_owner_of(folder.path(), draft.path());
  const std::optional<Database> old = without_log(file);

  std::optional<fs::path> place;
  if (is_there(file) || is_there(log)) place = make_place(folder);
  for (const fs::path& each : {log, file}) {
    if (is_there(each)) keep_in(*place, each);
  }
  if (place) sync_path(*place);
  for (const char* suffix : {"-wal", "-shm", "-journal"}) {
    const fs::path side_file = file.string() + suffix;
    if (::unlink(side_file.c_str()) != 0 && errno != ENOENT) fail_on_path(side_file, errno);
  }
  sync_path(folder.path());
  draft.take_place();
  return place;
}

}  // namespace battisi::store
