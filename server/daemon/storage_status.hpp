// What is known of damage and of backups: for the log, `status`, /healthz and /metrics.
#pragma once

#include "server/daemon/log.hpp"
#include "server/store/repair/rescue.hpp"

namespace battisi::daemon {

struct BackupStatus {
  std::optional<std::filesystem::path> folder;  // None if backups are off.
  std::optional<referee::Instant> newest;
  std::optional<std::string> error;
  std::optional<std::filesystem::path> made{};  // By the latest look.
};

// For the game thread alone. It logs each thing once.
class StorageStatus {
 public:
  explicit StorageStatus(Log& log) : log_(log) {}

  void note_damage(const std::string& what);
  void note_rescue(const store::Rescue& rescue);
  void note_backups(BackupStatus backups);

  // Each says what to do.
  const std::optional<std::string>& damage() const { return damage_; }
  std::optional<std::string> damage_or_rescue() const { return damage_ ? damage_ : rescue_; }

  const BackupStatus& backups() const { return backups_; }
  std::optional<std::chrono::seconds> backup_age() const;

 private:
  Log& log_;
  std::optional<std::string> damage_;
  std::optional<std::string> rescue_;
  BackupStatus backups_;
};

}  // namespace battisi::daemon
