// Makes a sound database from all that can be read of a damaged one, and from its backups.
#pragma once

#include <set>

#include "server/store/repair/backup_series.hpp"
#include "server/store/repair/draft.hpp"
#include "server/store/tables/loss_rows.hpp"

namespace battisi::store {

enum class Fate : std::uint8_t {
  from_backup,
  cut_short,  // Its last moves are lost, so it has ended.
  lost,
};
constexpr auto names_of(Fate) { return words("from_backup", "cut_short", "lost"); }

struct Casualty {
  records::GameId game;  // Empty for games on damaged pages that no index names.
  Fate fate = Fate::lost;
};

struct Salvage {
  std::int64_t games = 0;  // In the new database, without those for practice.
  std::vector<Casualty> casualties;
  std::vector<std::string> losses;  // As sentences, those of earlier rescues included.
  std::set<LossKind> kinds_lost;
  std::int64_t names_lost = 0;                  // Of players whose tokens still work.
  std::optional<std::filesystem::path> backup;  // The newest that was used.

  std::int64_t count(Fate fate) const;
  bool is_whole() const { return losses.empty(); }
};

// It also takes up what an earlier rescue lost, so `damaged` may be sound. Of `backups`, those of
// this server are used. A deleted game or name never comes back from them, as long as the deletion
// can be read. `missing_folder` is listed among the losses, if there are others.
Salvage salvage(Database& damaged, const std::vector<Backup>& backups, Draft& draft,
                const OnProgress& on_progress,
                const std::optional<std::filesystem::path>& missing_folder = std::nullopt);

}  // namespace battisi::store
