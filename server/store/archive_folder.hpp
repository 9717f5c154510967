// Opening the database of a data folder.
#pragma once

#include <filesystem>

#include "server/store/data_folder.hpp"
#include "server/store/repair/backup_series.hpp"

namespace battisi::store {

inline constexpr std::string_view service_data_folder = "/var/lib/battisi";

// The user's own folder if it has a database, else the service's if there is one, else their own.
std::filesystem::path usual_data_folder(const std::filesystem::path& service = service_data_folder);

// Throws StoreError, which says what to do, unless this user can use the folder's database so.
// Access::create also passes where there is none yet.
void check_access(const std::filesystem::path& folder, Access access);

// For reading, of any version, beside a daemon or without one. It never writes while a daemon has
// the database open. Where the disk takes no side files, it keeps a daemon from starting instead.
Database open_archive(const std::filesystem::path& folder);

struct Upgrade {
  BackupPolicy backups;
  OnProgress on_progress = [](std::optional<double>) {};
  // A copy that cannot be made is told of here, and stops nothing.
  std::function<void(const std::string&)> on_no_copy = [](const std::string&) {};
};

// For the one writer. It makes the database if there is none, and copies an older one before it
// migrates it.
Database open_for_writing(const DataFolder& folder, const Upgrade& upgrade);

// `error` kept the folder's database from being opened at all. This adds what to do about it.
StoreError unusable(const std::filesystem::path& folder, const StoreError& error);

}  // namespace battisi::store
