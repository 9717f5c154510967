// Makes a backup the archive of a data folder.
#pragma once

#include "server/store/data_folder.hpp"
#include "server/store/repair/check.hpp"
#include "server/store/repair/draft.hpp"

namespace battisi::store {

class Restore {
 public:
  // Copies the backup into the folder, and checks the copy. Nothing else changes until `finish`.
  // Throws StoreError, which says what to do.
  Restore(const DataFolder& folder, const std::filesystem::path& backup,
          const OnProgress& on_progress);

  std::int64_t games() const { return games_; }
  // Of the archive that is there now, if it can be read.
  std::optional<std::int64_t> games_replaced() const { return games_replaced_; }
  // Whether the old database could not say which ids it has given out.
  bool skips_ids() const { return skips_ids_; }

  // Gives the folder that the old database went to, if there was one.
  std::optional<std::filesystem::path> finish();

 private:
  void raise_counters();

  const DataFolder& folder_;
  Draft draft_;
  std::int64_t games_ = 0;
  std::optional<std::int64_t> games_replaced_;
  bool skips_ids_ = true;
};

}  // namespace battisi::store
