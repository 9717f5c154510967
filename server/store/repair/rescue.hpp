// Replaces the damaged database of a data folder by what can be salvaged from it.
#pragma once

#include "server/store/data_folder.hpp"
#include "server/store/repair/salvage.hpp"

namespace battisi::store {

struct Rescue {
  Salvage salvage;
  std::filesystem::path kept_in;  // Holds the damaged database, and the list of what was lost.
};

// The folder's database, to be read whatever its state, and left as it is. Throws StoreError, which
// says what to do, if even its header or schema is damaged.
Database open_damaged(const DataFolder& folder);

Rescue rescue(const DataFolder& folder, const OnProgress& on_progress);

// What became of each damaged game and of the players, a sentence a line.
void describe_losses(const Salvage& salvage, const std::function<void(const std::string&)>& line);

}  // namespace battisi::store
