// Puts a new database in a data folder, and keeps the one that was there.
#pragma once

#include "server/store/data_folder.hpp"
#include "server/store/repair/draft.hpp"

namespace battisi::store {

// Whenever it is killed, the folder holds the old database or the new one, whole. Gives the folder
// that the old one went to, which is new each time, or nothing if there was none.
std::optional<std::filesystem::path> replace_database(const DataFolder& folder, Draft& draft);

}  // namespace battisi::store
