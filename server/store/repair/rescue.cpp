#include "server/store/repair/rescue.hpp"

#include <fmt/core.h>

#include <fstream>

#include "server/store/archive_folder.hpp"
#include "server/store/repair/backup_folders.hpp"
#include "server/store/repair/replacement.hpp"
#include "server/store/schema.hpp"

namespace battisi::store {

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

Rescue rescue(const DataFolder& folder, const OnProgress& on_progress,
              const std::optional<std::filesystem::path>& copy) {
  Draft draft{folder.database()};
  Rescue done{.missing_folder = missing_backup_folder(folder.path())};
  {
    Database damaged = open_damaged(folder);
    const std::vector<Backup> backups =
        copy ? std::vector{Backup{*copy}} : find_backups(folder.path());
    done.salvage = salvage(damaged, backups, draft, on_progress, done.missing_folder);
  }
  if (copy && !done.salvage.backup)
    throw StoreError{"nothing was changed, since " + copy->string() +
                     " is not a backup of this server"};
  if (!done.salvage.is_whole()) hold_backups(folder.path());
  done.kept_in = replace_database(folder, draft).value();
  if (done.salvage.is_whole()) release_backups(folder.path());
  const std::filesystem::path list = done.kept_in / "losses.txt";
  std::ofstream file{list};
  describe_losses(done.salvage, [&](const std::string& line) { file << line << '\n'; });
  give_to_owner_of(folder.path(), list);
  return done;
}

void describe_losses(const Salvage& salvage, const std::function<void(const std::string&)>& line) {
  for (const std::string& loss : salvage.losses) line(loss);
  for (const Casualty& casualty : salvage.casualties) {
    if (casualty.fate == Fate::from_backup)
      line(fmt::format("Game {} came back from a backup.", casualty.game));
  }
}

void accept_losses(const DataFolder& folder) {
  Database database = open_for_writing(folder, {});
  Transaction transaction{database, Access::write};
  database.run("DELETE FROM losses");
  note_change(database);
  transaction.commit();
  release_backups(folder.path());
}

bool awaits_backups(Database& database) { return count_losses(database, LossKind::folder) > 0; }

}  // namespace battisi::store
