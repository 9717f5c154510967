// A walk through the whole archive in constant memory. It reads a few games at a time and holds no
// transaction in between, so a slow consumer never keeps the daemon's log from being reused.
#pragma once

#include <functional>

#include "server/records/records.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

struct DamagedGame {
  std::int64_t entry = 0;  // It and `id` are unset for games on a damaged page that no index names.
  records::GameId id;
  std::string why;
  std::optional<records::GameRecord> intact_part;  // If only its latest actions are lost.

  // "game K7QM2X is damaged: ..."
  std::string text() const;
};

struct ScannedGame : records::GameSummary {
  std::optional<Game> played;  // If the scan replays.
};

struct GameScan {
  bool newest_first = false;
  // Also puts each wanted game through the engine.
  bool replays = false;
  // Without it, every game but those for practice is wanted.
  std::function<bool(const records::GameRecord&)> wanted;
  // Takes a wanted game, and says whether to go on.
  std::function<bool(ScannedGame&)> visit;
  // Is told of each game that cannot be read. Without it, one ends the scan with a StoreError.
  std::function<void(const DamagedGame&)> on_damage;
  // Is told now and then how much has been read, from 0 to 1.
  std::function<void(double)> on_progress;
  bool with_practice = false;
  RowIds::Range entries{1, every_row.last};
};

// Leaves out games that arrive meanwhile. Gives the entries at which a damaged page was in the way.
RowIds scan_games(Database& database, const GameScan& scan);

// By the index alone, so it counts games on damaged pages too.
std::int64_t count_games(Database& database, records::Status status);

// The game up to its latest action, or a StoreError that says that it is damaged.
std::optional<records::GameRecord> find_archived_game(Database& database,
                                                      const records::GameId& id);
// The same, with a StoreError also if there is none.
records::GameRecord archived_game(Database& database, const records::GameId& id);

}  // namespace battisi::store
