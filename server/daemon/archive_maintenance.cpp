#include "server/daemon/archive_maintenance.hpp"

#include "server/daemon/host.hpp"
#include "server/os/priority.hpp"
#include "server/store/data_folder.hpp"

namespace battisi::daemon {
namespace {

using referee::Instant;
using Clock = std::chrono::steady_clock;

// For a copy that is given up to remove its draft.
constexpr std::chrono::milliseconds time_to_give_up{150};

struct Finishing {};

store::Database reader_of(const std::filesystem::path& data_folder) {
  return {data_folder / store::database_name, store::Access::read};
}

std::optional<std::string> contents_of(const std::filesystem::path& data_folder) try {
  store::Database database = reader_of(data_folder);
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

void ArchiveMaintenance::back_up_soon() {
  const std::lock_guard lock{mutex_};
  is_urgent_ = true;
  changed_.notify_all();
}

bool ArchiveMaintenance::end_thread(Instant deadline) {
  std::unique_lock lock{mutex_};
  finishing_ = true;
  checks_end_ = Instant{};
  copies_end_ = deadline - time_to_give_up;
  changed_.notify_all();
  return changed_.wait_until(lock, deadline, [this] { return finished_; });
}

std::optional<BackupStatus> ArchiveMaintenance::finish(Instant deadline) {
  if (!end_thread(deadline)) return std::nullopt;
  // On a new thread, since nobody plays now, and a lowered priority cannot be raised.
  last_look_ = std::async(std::launch::async, [this] { look_after(policy_, Look::whole); });
  if (last_look_.wait_until(deadline) != std::future_status::ready) return std::nullopt;
  return status_;
}

void ArchiveMaintenance::work() {
  os::lower_this_threads_priority();
  std::unique_lock lock{mutex_};
  const auto look_unlocked = [&](Look look) {
    const store::BackupPolicy policy = policy_;
    lock.unlock();
    look_after(policy, look);
    lock.lock();
  };
  Instant looked = Clock::now();
  look_unlocked(Look::first);
  contents_at_start_.reset();
  while (!finishing_) {
    const Instant now = Clock::now();
    const Instant due =
        is_urgent_ ? pace_.urgent_from() : std::max(looked + look_interval, pace_.routine_from());
    if (must_look_ || now >= due) {
      looked = now;
      must_look_ = is_urgent_ = false;
      look_unlocked(Look::whole);
    } else if (now >= retry_at_) {
      look_unlocked(Look::retry);
    } else {
      changed_.wait_until(lock, std::min(due, retry_at_));
    }
  }
  finished_ = true;
  changed_.notify_all();
}

void ArchiveMaintenance::look_after(const store::BackupPolicy& policy, Look look) try {
  const store::BackupSeries series{data_folder_, policy, server_id_};
  const auto folder = policy.kept > 0 ? std::optional{series.folder()} : std::nullopt;
  if (status_.folder != folder) status_ = {folder};
  status_.made.reset();
  listener_.backups_changed(status_);
  retry_at_ = Instant::max();
  if (look == Look::first) check();
  if (!folder) return;

  // While a stick is away, the data's own disk is better than none.
  const auto fall_back = [&] {
    if (series.is_elsewhere() && look != Look::retry)
      try_backup({data_folder_, {.kept = policy.kept}, server_id_});
  };
  const bool was_failing = status_.error.has_value();
  if (was_failing) fall_back();  // First, since a look for the stick may wait for it.
  const Instant began = Clock::now();
  status_.error = try_backup(series);
  const Instant ended = Clock::now();
  if (status_.error && !is_damaged_) {
    retry_at_ = ended + retry_interval + BackupPace::rest_after(ended - began);
    if (!was_failing) fall_back();
  }
  listener_.backups_changed(status_);
} catch (const Finishing&) {  // NOLINT(bugprone-empty-catch): the next start makes the copy.
}

// Gives why it failed.
std::optional<std::string> ArchiveMaintenance::try_backup(const store::BackupSeries& series) try {
  series.require_folder();
  if (!status_.newest) status_.newest = when_made(series.newest());
  if (is_damaged_) return "the database is damaged; the older copies are kept";
  const auto failure = store::damage_in([&] { back_up_if_behind(series); });
  if (!failure) return std::nullopt;
  check();  // The fault may be the stick's.
  return "the copy was not sound: " + *failure;
} catch (const std::exception& error) {
  return error.what();
}

void ArchiveMaintenance::back_up_if_behind(const store::BackupSeries& series) {
  store::Database database = reader_of(data_folder_);
  if (!series.is_behind(contents_at_start_ ? *contents_at_start_
                                           : store::summary_of_contents(database)))
    return;
  const Instant began = Clock::now();
  const records::Millis date = real_world().wall_time().since_1970;
  store::Backup made;
  try {
    made = series.add(database, date, until(copies_end_), day_.first_copy(date));
  } catch (const store::StoreError&) {  // It took its time all the same.
    pace_.note_copy(began, Clock::now());
    throw;
  }
  day_.note_copy(made.number, date);
  status_.newest = Clock::now();
  pace_.note_copy(began, *status_.newest);
  status_.made = made.file;
}

void ArchiveMaintenance::check() try {
  store::Database database = reader_of(data_folder_);
  const store::Findings findings = store::check_archive(database, until(checks_end_));
  is_damaged_ = !findings.is_sound();
  if (is_damaged_) listener_.found_damage(findings.summary());
} catch (const std::exception& error) {  // Each copy is checked all the same.
  if (status_.folder) status_.error = error.what();
}

store::OnProgress ArchiveMaintenance::until(const Instant& end) {
  return [this, &end](std::optional<double> /*done*/) {
    const std::lock_guard lock{mutex_};
    if (Clock::now() >= end) throw Finishing{};
  };
}

}  // namespace battisi::daemon
