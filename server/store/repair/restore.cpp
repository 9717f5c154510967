#include "server/store/repair/restore.hpp"

#include <fmt/core.h>

#include "server/store/repair/backup.hpp"
#include "server/store/repair/replacement.hpp"
#include "server/store/schema.hpp"
#include "server/store/tables/counters.hpp"

namespace battisi::store {

namespace fs = std::filesystem;

Restore::Restore(const DataFolder& folder, const fs::path& backup, const OnProgress& on_progress)
    : folder_(folder), draft_(folder.database()) {
  std::error_code error;
  if (fs::equivalent(backup, folder.database(), error))
    throw StoreError{backup.string() + " is the database itself"};
  try {
    Database source = Database::at_rest(backup);
    if (checked_version(source) == 0) throw StoreError{"it is empty"};
    games_ = copy_and_check(source, draft_, on_progress);
  } catch (const StoreError& failure) {
    const std::string_view advice =
        failure.is_damage()
            ? ". Try an older copy. To save what this one still holds, put it in an empty "
              "folder as battisi.db, and run `battisi archive rescue --data-dir` on that"
            : "";
    throw StoreError{fmt::format("nothing was changed, since {} cannot be restored: {}{}",
                                 backup.string(), failure.what(), advice)};
  }
  raise_counters();
}

// The copy keeps its version, so that the Battisi that made it can open it too.
void Restore::raise_counters() {
  Database copy{draft_.path(), Access::write};
  copy.script("PRAGMA journal_mode = OFF");
  try {
    Database old = Database::at_rest(folder_.database());
    Counters::of(old).raise_in(copy);
    skips_ids_ = server_id_of(old) != server_id_of(copy);
    games_replaced_ = old.integer("SELECT count(*) FROM games WHERE NOT practice");
  } catch (const StoreError&) {  // NOLINT(bugprone-empty-catch): it is gone, or damaged.
  }
  if (skips_ids_) Counters::of(copy).skipped_ahead().raise_in(copy);
}

std::optional<fs::path> Restore::finish() { return replace_database(folder_, draft_); }

}  // namespace battisi::store
