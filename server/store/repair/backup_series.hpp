// The copies that the daemon makes by itself. They are numbered, since a box may not know the date,
// and named after their server, since two may share a folder.
#pragma once

#include <filesystem>

#include "server/records/records.hpp"
#include "server/store/repair/check.hpp"

namespace battisi::store {

struct BackupPolicy {
  std::optional<std::filesystem::path> folder;  // It must exist. Else `backups` in the data folder.
  int kept = 7;                                 // 0 for no backups.

  bool operator==(const BackupPolicy&) const = default;
};

struct Backup {
  std::filesystem::path file;
  std::int64_t number = 0;
  std::string server_id;
};

// Newest first: those in the data folder's `backups`, and in the folder that its daemon last used.
std::vector<Backup> find_backups(const std::filesystem::path& data_folder);

class BackupSeries {
 public:
  // A copy must leave this much free on the data's disk, besides the room that a rescue would need.
  static constexpr std::uintmax_t spare_bytes = std::uintmax_t{64} << 20;

  BackupSeries(std::filesystem::path data_folder, const BackupPolicy& policy,
               std::string server_id);

  const std::filesystem::path& folder() const { return folder_; }
  std::optional<Backup> newest() const;
  // Whether the newest copy differs from a database with this summary_of_contents.
  bool is_behind(const std::string& contents) const;
  // The oldest copies go only when the new one is whole and sound, or to make room for it; the
  // newest never goes before that. `date` is for the name. Throws StoreError.
  void add(Database& database, records::Millis date, const OnProgress& on_progress) const;

 private:
  std::vector<Backup> copies() const;
  void prepare_folder() const;
  void make_room(std::uintmax_t bytes) const;

  std::filesystem::path data_folder_;
  std::filesystem::path folder_;
  bool is_usual_folder_;
  std::size_t kept_;
  std::string server_id_;
};

// It differs after any change worth a backup, and is empty while there is no player and no game.
std::string summary_of_contents(Database& database);
// For a change that would not show there by itself.
void note_change(Database& database);

}  // namespace battisi::store
