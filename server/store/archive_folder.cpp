#include "server/store/archive_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "server/store/schema.hpp"
#include "server/store/tables/counters.hpp"

namespace battisi::store {
namespace {

namespace fs = std::filesystem;

// The reason why the file cannot be used, or 0.
int denial(const fs::path& file, int mode) { return ::access(file.c_str(), mode) == 0 ? 0 : errno; }

[[noreturn]] void fail_on_archive(const fs::path& folder, int cause) {
  if (cause == ENOENT) {
    throw StoreError{"there is no archive in " + folder.string() +
                     ": give the server's folder with --data-dir"};
  }
  throw StoreError{"cannot use the archive in " + folder.string() + ": " +
                   std::generic_category().message(cause) +
                   (cause == EACCES ? "; run this command with sudo" : "")};
}

// A stick that is missing is no reason to go without the copy.
void copy_before_migrating(Database& database, const fs::path& folder, const Upgrade& upgrade) {
  if (upgrade.backups.kept == 0) return;
  const auto now =
      std::chrono::floor<records::Millis>(std::chrono::system_clock::now().time_since_epoch());
  for (BackupPolicy policy = upgrade.backups;; policy.folder.reset()) {
    try {
      BackupSeries{folder, policy, server_id_of(database)}.add(database, now, upgrade.on_progress);
      return;
    } catch (const StoreError& error) {
      if (!policy.folder) return upgrade.on_no_copy(error.what());
    }
  }
}

Database with_version_checked(Database database, const fs::path& folder) {
  if (checked_version(database) == 0) fail_on_archive(folder, ENOENT);
  return database;
}

Database open_shared(const fs::path& folder) {
  const fs::path file = folder / database_name;
  // Only a connection that may write removes SQLite's side files when it is the last to close.
  Database database{file, denial(file, W_OK) == 0 ? Access::write : Access::read};
  database.script("PRAGMA query_only = ON");
  return with_version_checked(std::move(database), folder);
}

Database open_without_side_files(const fs::path& folder) {
  auto lock = std::make_shared<DataFolder>(folder, DataFolder::Holder::reading_command);
  Database database = Database::at_rest(lock->database());
  database.hold_until_closed(std::move(lock));
  return with_version_checked(std::move(database), folder);
}

}  // namespace

fs::path usual_data_folder(const fs::path& service) {
  const bool has_service = denial(service, F_OK) != ENOENT;
  try {
    fs::path own = default_data_folder();
    if (!has_service || denial(own / database_name, F_OK) == 0) return own;
  } catch (const StoreError&) {  // The user has no home.
    if (!has_service) throw;
  }
  return service;
}

void check_access(const fs::path& folder, Access access) {
  const int cause = denial(folder / database_name, access == Access::read ? R_OK : R_OK | W_OK);
  if (cause == ENOENT && access == Access::create) {
    if (denial(folder, W_OK) == EACCES) fail_on_archive(folder, EACCES);
  } else if (cause != 0) {
    fail_on_archive(folder, cause);
  }
}

Database open_archive(const fs::path& folder) {
  check_access(folder, Access::read);
  try {
    try {
      return open_shared(folder);
    } catch (const StoreError& error) {
      if (error.cause != StoreError::Cause::cannot_write) throw;
      return open_without_side_files(folder);
    }
  } catch (const StoreError& error) {
    throw unusable(folder, error);
  }
}

Database open_for_writing(const DataFolder& folder, const Upgrade& upgrade) {
  Database database{folder.database(), Access::create};
  const int version = checked_version(database);
  folder.make_private();
  // Sorting in memory needs no descriptor, of which there may be none left.
  database.script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;"
      "PRAGMA journal_size_limit = 8388608; PRAGMA secure_delete = FAST");
  const bool is_older = version > 0 && std::cmp_less(version, migrations().size());
  if (is_older) copy_before_migrating(database, folder.path(), upgrade);
  migrate(database);
  if (is_older) take_up_event_counter(database);
  return database;
}

StoreError unusable(const fs::path& folder, const StoreError& error) {
  std::string message =
      fmt::format("cannot use {}: {}", (folder / database_name).string(), error.what());
  if (error.is_damage()) {
    const std::vector<Backup> backups = find_backups(folder);
    message += "; if `battisi archive rescue` cannot mend it, run `battisi archive restore ";
    message += (backups.empty() ? "BACKUP" : backups.front().file.string()) + "`";
  }
  return StoreError{message, error.cause};
}

}  // namespace battisi::store
