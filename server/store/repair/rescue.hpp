// Replaces the damaged database of a data folder by what can be salvaged from it.
#pragma once

#include "server/store/data_folder.hpp"
#include "server/store/repair/salvage.hpp"

namespace battisi::store {

struct Rescue {
  Salvage salvage;
  std::filesystem::path kept_in;  // Holds the damaged database, and the list of what was lost.
  std::optional<std::filesystem::path> missing_folder;  // Of backups.
};

// The folder's database, to be read whatever its state, and left as it is. Throws StoreError, which
// says what to do, if even its header or schema is damaged.
Database open_damaged(const DataFolder& folder);

// It uses the daemon's backups, or else `copy` alone. On a sound database it takes up what an
// earlier rescue lost, and keeps all that has happened since.
Rescue rescue(const DataFolder& folder, const OnProgress& on_progress,
              const std::optional<std::filesystem::path>& copy = std::nullopt);

// Whether a rescue lost something while the backups' folder was out of reach.
bool awaits_backups(Database& database);
// Empties the list of losses, so that no backup can make them good any more.
void accept_losses(const DataFolder& folder);

// What is lost, and which games came from a backup, a sentence a line.
void describe_losses(const Salvage& salvage, const std::function<void(const std::string&)>& line);

}  // namespace battisi::store
