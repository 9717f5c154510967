#include "server/store/repair/rescue.hpp"

#include <fmt/core.h>

#include <fstream>

#include "battisi/engine/text.hpp"
#include "server/store/archive_folder.hpp"
#include "server/store/repair/replacement.hpp"
#include "server/store/schema.hpp"

namespace battisi::store {
namespace {

std::string sentence_on(const Casualty& casualty) {
  if (casualty.game.empty()) return "Other games may be lost, whose ids cannot be read.";
  const std::string id = printable(casualty.game);
  switch (casualty.fate) {
    case Fate::from_backup: return fmt::format("Game {} came back from a backup.", id);
    case Fate::cut_short:
      return fmt::format("Game {} may lack its last moves, and ends as aborted.", id);
    case Fate::lost: break;
  }
  return fmt::format("Game {} is lost.", id);
}

}  // namespace

Database open_damaged(const DataFolder& folder) {
  try {
    Database database = Database::at_rest(folder.database());
    database.script("PRAGMA writable_schema = ON");  // Or a file that was cut short is refused.
    if (checked_version(database) == 0) throw damage("it is empty");
    for (const char* table : {"server", "players", "games", "deleted_games", "journal"}) {
      if (!database.has_table(table)) throw damage("its schema cannot be read");
    }
    return database;
  } catch (const StoreError& error) {
    throw unusable(folder.path(), error);
  }
}

Rescue rescue(const DataFolder& folder, const OnProgress& on_progress) {
  Draft draft{folder.database()};
  Rescue done;
  {
    Database damaged = open_damaged(folder);
    done.salvage = salvage(damaged, find_backups(folder.path()), draft, on_progress);
  }
  done.kept_in = replace_database(folder, draft).value();
  const std::filesystem::path list = done.kept_in / "losses.txt";
  std::ofstream file{list};
  describe_losses(done.salvage, [&](const std::string& line) { file << line << '\n'; });
  give_to_owner_of(folder.path(), list);
  return done;
}

void describe_losses(const Salvage& salvage, const std::function<void(const std::string&)>& line) {
  for (const Casualty& casualty : salvage.casualties) line(sentence_on(casualty));
  if (salvage.may_have_lost_players)
    line("Some players may be lost, and will come in as newcomers.");
  if (salvage.names_lost > 0)
    line(fmt::format("Players whose name is lost, and who are called ?: {}.", salvage.names_lost));
  if (salvage.may_have_lost_ratings)
    line("Some rated results may be lost or out of date, so ratings may differ.");
  if (salvage.may_have_lost_events)
    line("Some events, entrants or pairings may be lost or out of date.");
  if (salvage.has_new_identity) line("The server's id and PIN are lost, and it has new ones.");
}

}  // namespace battisi::store
