#include "server/store/repair/backup.hpp"

#include <algorithm>

namespace battisi::store {

std::uintmax_t bytes_in_use(Database& database) {
  const std::int64_t pages = database.integer("PRAGMA page_count").value() -
                             database.integer("PRAGMA freelist_count").value();
  const std::int64_t bytes = pages * database.integer("PRAGMA page_size").value();
  return static_cast<std::uintmax_t>(std::max<std::int64_t>(bytes, 1));
}

std::int64_t copy_and_check(Database& database, Draft& draft, const OnProgress& on_progress) {
  constexpr double copying_share = 0.3;
  const auto bytes = static_cast<double>(bytes_in_use(database));
  const auto tick = [&] {
    draft.sync_if_grown();
    on_progress(copying_share * std::min(1.0, static_cast<double>(draft.size()) / bytes));
  };
  // VACUUM reads in one transaction, and leaves behind whatever was deleted.
  database.script("PRAGMA query_only = OFF");  // That would forbid writing the copy too.
  database.with_ticks(tick, [&] { database.run("VACUUM INTO ?", draft.path().string()); });

  Database copy = Database::at_rest(draft.path());
  const Findings findings = check_archive(copy, [&](std::optional<double> done) {
    on_progress(done ? std::optional{copying_share + (1 - copying_share) * *done} : std::nullopt);
  });
  if (!findings.is_sound()) throw damage(findings.summary());
  return findings.sound_games;
}

}  // namespace battisi::store
