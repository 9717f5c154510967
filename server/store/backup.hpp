// A copy of the database at one moment, made without holding up a daemon.
#pragma once

#include <filesystem>
#include <functional>

#include "server/store/sqlite.hpp"

namespace battisi::store {

// `target` appears only when the copy is whole, checked and on the disk, and only its owner can
// read it. `on_progress` is told how much is done, from 0 to 1. Gives the number of games.
std::int64_t back_up(Database& database, const std::filesystem::path& target,
                     const std::function<void(double)>& on_progress);

}  // namespace battisi::store
