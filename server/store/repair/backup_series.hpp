// The copies that the daemon makes by itself. They are numbered, since a box may not know the date,
// and named after their server, since two may share a folder.
#pragma once

#include <filesystem>

#include "server/records/records.hpp"
#include "server/store/repair/backup_folders.hpp"
#include "server/store/repair/check.hpp"

namespace battisi::store {

struct BackupPolicy {
  std::optional<std::filesystem::path> folder;  // It must exist. Else `backups` in the data folder.
  int kept = 7;                                 // 0 for no backups.

  bool operator==(const BackupPolicy&) const = default;
};

class BackupSeries {
 public:
  // A copy must leave this much free on the data's disk, besides the room that a rescue would need.
  static constexpr std::uintmax_t spare_bytes = std::uintmax_t{64} << 20;

  BackupSeries(std::filesystem::path data_folder, const BackupPolicy& policy,
               std::string server_id);

  const std::filesystem::path& folder() const { return folder_; }
  bool is_elsewhere() const { return folder_ != usual_backup_folder(data_folder_); }
  // A folder elsewhere is never made: without its stick, that would fill the card instead.
  void require_folder() const;

  std::optional<Backup> newest() const;
  // Whether the newest copy differs from a database with this summary_of_contents.
  bool is_behind(const std::string& contents) const;
  // Once the new copy is whole and sound, it replaces those from the number `replaces_from` on, and
  // the oldest go. Before that only older ones go, to make room for it. `date` is for the name.
  // Throws StoreError.
  Backup add(Database& database, records::Millis date, const OnProgress& on_progress,
             std::optional<std::int64_t> replaces_from = {}) const;

 private:
  std::vector<Backup> copies_in(const std::vector<std::filesystem::path>& folders) const;
  std::vector<Backup> removable_in(const std::vector<std::filesystem::path>& folders) const;
  void make_room(std::uintmax_t bytes) const;
  void thin_out(const Backup& made, std::optional<std::int64_t> replaces_from) const;

  std::filesystem::path data_folder_;
  std::filesystem::path folder_;
  std::size_t kept_;
  std::string server_id_;
};

// It differs after any change worth a backup, and is empty until the first.
std::string summary_of_contents(Database& database);
// For a change that would not show there by itself.
void note_change(Database& database);

}  // namespace battisi::store
