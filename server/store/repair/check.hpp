// Looks at all of a database: every page through SQLite, every row as the daemon reads it, and
// every game through the engine.
#pragma once

#include "server/store/query/game_scan.hpp"

namespace battisi::store {

// Is told how much is done, from 0 to 1, or nothing where that is not known. It may throw, to stop
// the work.
using OnProgress = std::function<void(std::optional<double>)>;

struct Findings {
  std::int64_t sound_games = 0;  // Without those for practice.
  std::int64_t damaged_games = 0;
  // The first thing found wrong with a game, and with anything else.
  std::optional<std::string> game_damage;
  std::optional<std::string> file_damage;

  bool is_sound() const { return !game_damage && !file_damage; }
  // In a few words. There must be damage.
  std::string summary() const;
};

Findings check_archive(Database& database, const OnProgress& on_progress,
                       const std::function<void(const DamagedGame&)>& on_damage = {});

// What is wrong with what every game and every visit needs, which is all but the games' own rows:
// their indexes, the place where the next one goes, and every other table.
std::optional<std::string> damage_to_essentials(Database& database);

}  // namespace battisi::store
