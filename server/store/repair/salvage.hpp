// Makes a sound database from all that can be read of a damaged one, and from its backups.
#pragma once

#include "server/store/repair/backup_series.hpp"
#include "server/store/repair/draft.hpp"

namespace battisi::store {

enum class Fate : std::uint8_t {
  from_backup,
  cut_short,  // Its last moves are lost, so it ends as aborted.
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
  bool may_have_lost_players = false;
  bool may_have_lost_ratings = false;
  bool may_have_lost_events = false;
  std::int64_t names_lost = 0;                  // Of players whose tokens still work.
  bool has_new_identity = false;                // The server's id and PIN were lost.
  std::optional<std::filesystem::path> backup;  // The newest that was used.

  std::int64_t count(Fate fate) const;
};

// Of `backups`, the newest three that are this server's are used. A deleted game or name never
// comes back from them, as long as the deletion can be read.
Salvage salvage(Database& damaged, const std::vector<Backup>& backups, Draft& draft,
                const OnProgress& on_progress);

}  // namespace battisi::store
