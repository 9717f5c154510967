// Checks the whole database after each start, and makes its backups, on a thread of low priority
// that only reads it. Time is counted as it passes, since the box may not know the date.
#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "server/daemon/backup_pace.hpp"
#include "server/daemon/storage_status.hpp"
#include "server/store/repair/backup_series.hpp"

namespace battisi::daemon {

class ArchiveMaintenance {
 public:
  // It looks this often for a change, as far as its pace allows.
  static constexpr std::chrono::minutes look_interval{5};
  // And this often for a folder that failed to work again, unless trying takes long.
  static constexpr std::chrono::seconds retry_interval{5};

  // Each is called on a thread of its own.
  struct Listener {
    std::function<void(std::string)> found_damage;
    std::function<void(BackupStatus)> backups_changed;
  };

  ArchiveMaintenance(std::filesystem::path data_folder, std::string server_id,
                     store::BackupPolicy policy, Listener listener);
  ~ArchiveMaintenance() { end_thread(referee::Instant{}); }

  // It looks at once whether a copy is due, as it does at the start.
  void reconfigure(store::BackupPolicy policy);
  // For a change that should not wait for the next look.
  void back_up_soon();

  // Makes a last copy, if one is due and can be done by `deadline`. Gives nothing if a disk keeps
  // it at work beyond that.
  std::optional<BackupStatus> finish(referee::Instant deadline);

 private:
  enum class Look : std::uint8_t {
    first,  // It checks the database too.
    whole,
    retry,  // Only at the folder that failed.
  };

  void work();
  bool end_thread(referee::Instant deadline);
  void look_after(const store::BackupPolicy& policy, Look look);
  std::optional<std::string> try_backup(const store::BackupSeries& series);
  void back_up_if_behind(const store::BackupSeries& series);
  void check();
  store::OnProgress until(const referee::Instant& end);

  const std::filesystem::path data_folder_;
  const std::string server_id_;
  const Listener listener_;
  // These are the thread's own, and then the last look's.
  std::optional<std::string> contents_at_start_;  // Who comes in during the check is no news yet.
  bool is_damaged_ = false;
  BackupStatus status_;
  BackupPace pace_;
  BackupDay day_;
  referee::Instant retry_at_ = referee::Instant::max();

  std::mutex mutex_;
  std::condition_variable changed_;
  store::BackupPolicy policy_;
  bool must_look_ = false;
  bool is_urgent_ = false;
  bool finishing_ = false;
  bool finished_ = false;
  referee::Instant checks_end_ = referee::Instant::max();
  referee::Instant copies_end_ = referee::Instant::max();
  std::future<void> last_look_;
  std::jthread thread_;
};

}  // namespace battisi::daemon
