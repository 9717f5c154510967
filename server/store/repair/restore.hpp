// Makes a backup the archive of a data folder.
#pragma once

#include "server/store/data_folder.hpp"
#include "server/store/repair/carry_over.hpp"
#include "server/store/repair/check.hpp"
#include "server/store/repair/draft.hpp"

namespace battisi::store {

struct RestoreReport {
  std::int64_t games = 0;
  std::optional<std::int64_t> games_replaced;  // Of the archive that is there, if it can be read.
  bool skips_ids = true;   // That archive could not say which ids it has given out.
  bool knows_all = false;  // It could say all that has changed since the copy.
  std::optional<std::filesystem::path> later_backup;  // What was asked instead.
  Carried carried;
};

class Restore {
 public:
  // Copies the backup into the folder, checks the copy, and carries over to it what must not be
  // undone. Nothing else changes until `finish`. Throws StoreError, which says what to do.
  Restore(const DataFolder& folder, const std::filesystem::path& backup, Deletions deletions,
          const OnProgress& on_progress);

  const RestoreReport& report() const { return report_; }

  // Gives the folder that the old database went to, if there was one.
  std::optional<std::filesystem::path> finish();

 private:
  void copy_from(const std::filesystem::path& backup, const OnProgress& on_progress);
  void carry_over(Database& copy, const std::filesystem::path& backup, Deletions deletions);

  const DataFolder& folder_;
  std::optional<Draft> draft_;
  RestoreReport report_;
};

}  // namespace battisi::store
