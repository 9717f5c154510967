// Where the daemon's copies are, as its data folder remembers it. So the commands find them without
// reading the settings, and know of a stick that is away.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace battisi::store {

struct Backup {
  std::filesystem::path file;  // "battisi-000012-2026-03-09-c6e472d9b4c96459.db"
  std::int64_t number = 0;
  std::string server_id;
};

std::filesystem::path usual_backup_folder(const std::filesystem::path& data_folder);

// Each gives the newest first.
std::vector<Backup> backups_in(const std::vector<std::filesystem::path>& folders);
// In the usual folder, and in the one elsewhere that the daemon last used.
std::vector<Backup> find_backups(const std::filesystem::path& data_folder);

// Throws StoreError if a folder elsewhere is absent, or is only the place where a disk belongs.
void require_backup_folder(const std::filesystem::path& data_folder,
                           const std::filesystem::path& folder);
// The folder elsewhere that was last used, if its copies cannot be seen now.
std::optional<std::filesystem::path> missing_backup_folder(
    const std::filesystem::path& data_folder);

// After a copy was made in a folder elsewhere. A full data disk is no reason to fail.
void remember_backup(const std::filesystem::path& data_folder, const Backup& backup);
// No copy so far has a higher one, even on a stick that is away.
std::int64_t last_backup_number(const std::filesystem::path& data_folder);

// The daemon then removes none of the copies made so far. Throws StoreError.
void hold_backups(const std::filesystem::path& data_folder);
void release_backups(const std::filesystem::path& data_folder);
// 0 if none is held.
std::int64_t last_held_backup(const std::filesystem::path& data_folder);

}  // namespace battisi::store
