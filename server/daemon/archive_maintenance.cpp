#include "server/daemon/archive_maintenance.hpp"

#include "server/daemon/host.hpp"
#include "server/os/priority.hpp"
#include "server/store/data_folder.hpp"

namespace battisi::daemon {
namespace {

using referee::Instant;
using Clock = std::chrono::steady_clock;

struct Finishing : std::exception {};

std::optional<std::string> contents_of(const std::filesystem::path& data_folder) try {
  store::Database database{data_folder / store::database_name, store::Access::read};
  return store::summary_of_contents(database);
} catch (const store::StoreError&) {  // The thread will meet it too, and report it.
  return std::nullopt;
}

// As far as the wall clock can say.
std::optional<Instant> when_made(const std::optional<store::Backup>& backup) {
  if (!backup) return std::nullopt;
  std::error_code error;
  const auto written = std::filesystem::last_write_time(backup->file, error);
  if (error) return std::nullopt;
  const auto age = std::filesystem::file_time_type::clock::now() - written;
  return Clock::now() - std::max(age, age.zero());
}

}  // namespace

ArchiveMaintenance::ArchiveMaintenance(std::filesystem::path data_folder, std::string server_id,
                                       store::BackupPolicy policy, Listener listener)
    : data_folder_(std::move(data_folder)),
      server_id_(std::move(server_id)),
      listener_(std::move(listener)),
      contents_at_start_(contents_of(data_folder_)),
      policy_(std::move(policy)),
      thread_([this] { work(); }) {}

void ArchiveMaintenance::reconfigure(store::BackupPolicy policy) {
  const std::lock_guard lock{mutex_};
  policy_ = std::move(policy);
  must_look_ = true;
  changed_.notify_all();
}

bool ArchiveMaintenance::finish(Instant deadline) {
  std::unique_lock lock{mutex_};
  finishing_ = true;
  changed_.notify_all();
  return changed_.wait_until(lock, deadline, [this] { return finished_; });
}

void ArchiveMaintenance::work() {
  os::lower_this_threads_priority();
  std::unique_lock lock{mutex_};
  while (!finishing_) {
    const store::BackupPolicy policy = policy_;
    must_look_ = false;
    lock.unlock();
    const bool copied = look_after(policy);
    lock.lock();
    const auto wake_at =
        Clock::now() + (copied ? std::chrono::minutes{backup_interval} : retry_interval);
    changed_.wait_until(lock, wake_at, [this] { return finishing_ || must_look_; });
  }
  finished_ = true;
  changed_.notify_all();
}

// True if it made a copy.
bool ArchiveMaintenance::look_after(const store::BackupPolicy& policy) {
  const store::BackupSeries series{data_folder_, policy, server_id_};
  const auto folder = policy.kept > 0 ? std::optional{series.folder()} : std::nullopt;
  if (status_.folder != folder) status_ = {folder};
  if (folder && !status_.newest) status_.newest = when_made(series.newest());
  listener_.backups_changed(status_);

  bool copied = false;
  try {
    if (!has_checked_) {
      store::Database database{data_folder_ / store::database_name, store::Access::read};
      check(database);
    }
    copied = folder && back_up_if_behind(series);
    status_.error.reset();
  } catch (const Finishing&) {
    return false;
  } catch (const std::exception& error) {
    if (folder) status_.error = error.what();
  }
  contents_at_start_.reset();
  listener_.backups_changed(status_);
  return copied;
}

bool ArchiveMaintenance::back_up_if_behind(const store::BackupSeries& series) {
  if (is_damaged_) throw std::runtime_error{"the database is damaged; the older copies are kept"};
  store::Database database{data_folder_ / store::database_name, store::Access::read};
  bool is_behind = false;
  const auto failure = store::damage_in([&] {
    is_behind = series.is_behind(contents_at_start_ ? *contents_at_start_
                                                    : store::summary_of_contents(database));
    if (is_behind) series.add(database, real_world().wall_time().since_1970, until_finish());
  });
  if (failure) {
    check(database);  // The fault may be the stick's.
    throw std::runtime_error{"the copy was not sound: " + *failure};
  }
  if (!is_behind) return false;
  status_.newest = Clock::now();
  listener_.made_backup(series.newest().value_or(store::Backup{}).file);
  return true;
}

void ArchiveMaintenance::check(store::Database& database) {
  const store::Findings findings = store::check_archive(database, until_finish());
  has_checked_ = true;
  is_damaged_ = !findings.is_sound();
  if (is_damaged_) listener_.found_damage(findings.summary());
}

store::OnProgress ArchiveMaintenance::until_finish() {
  return [this](std::optional<double> /*done*/) {
    const std::lock_guard lock{mutex_};
    if (finishing_) throw Finishing{};
  };
}

}  // namespace battisi::daemon
