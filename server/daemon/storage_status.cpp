#include "server/daemon/storage_status.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"

namespace battisi::daemon {

using referee::Severity;

void StorageStatus::note_damage(const std::string& what) {
  if (damage_) return;
  const std::string detail =
      printable(what) + "; stop the server, and run `battisi archive rescue`";
  damage_ = "the database is damaged: " + detail;
  log_.write(Severity::error, "the database is damaged", detail);
}

void StorageStatus::note_rescue(const store::Rescue& rescue) {
  std::string detail = fmt::format("losses: {}; the old file and a list of them are in {}",
                                   rescue.salvage.losses.size(), rescue.kept_in.string());
  if (rescue.missing_folder)
    detail += fmt::format("; the backups in {} were out of reach", rescue.missing_folder->string());
  detail = printable(detail);
  rescue_ = "the database was damaged, and was rescued at the start; " + detail;
  log_.write(Severity::error, "the database was damaged, and has been rescued", detail);
}

void StorageStatus::note_backups(BackupStatus backups) {
  if (backups.made) log_.write(Severity::info, "backup made", *backups.made);
  if (backups.error && !backups_.error)
    log_.write(Severity::warning, "cannot make a backup", *backups.error);
  backups_ = std::move(backups);
}

std::optional<std::chrono::seconds> StorageStatus::backup_age() const {
  if (!backups_.newest) return std::nullopt;
  return std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() -
                                                  *backups_.newest);
}

}  // namespace battisi::daemon
