// Checks the whole database after each start, and makes its backups, on a thread of low priority
// that only reads it. Time is counted as it passes, since the box may not know the date.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/daemon/storage_status.hpp"

namespace battisi::daemon {

class ArchiveMaintenance {
 public:
  // If anything has changed, a copy is made at the start and then this often.
  static constexpr std::chrono::hours backup_interval{24};
  // While one is due, it looks this often for a change, or for the folder to work again.
  static constexpr std::chrono::minutes retry_interval{10};

  // Each is called on its own thread.
  struct Listener {
    std::function<void(std::string)> found_damage;
    std::function<void(std::filesystem::path)> made_backup;
    std::function<void(BackupStatus)> backups_changed;
  };

  ArchiveMaintenance(std::filesystem::path data_folder, std::string server_id,
                     store::BackupPolicy policy, Listener listener);
  ~ArchiveMaintenance() { finish(referee::Instant{}); }

  // It looks at once whether a copy is due, as it does at the start.
  void reconfigure(store::BackupPolicy policy);

  // Gives up what it is doing. False if a disk keeps it from that until `deadline`.
  bool finish(referee::Instant deadline);

 private:
  void work();
  bool look_after(const store::BackupPolicy& policy);
  bool back_up_if_behind(const store::BackupSeries& series);
  void check(store::Database& database);
  store::OnProgress until_finish();

  const std::filesystem::path data_folder_;
  const std::string server_id_;
  const Listener listener_;
  // These four are the thread's own.
  std::optional<std::string>
      contents_at_start_;  // Whoever comes in during the check is no news yet.
  bool has_checked_ = false;
  bool is_damaged_ = false;
  BackupStatus status_;

  std::mutex mutex_;
  std::condition_variable changed_;
  store::BackupPolicy policy_;
  bool must_look_ = false;
  bool finishing_ = false;
  bool finished_ = false;
  std::jthread thread_;
};

}  // namespace battisi::daemon
