// A page of the protocol's `list`, in a time that does not grow with the archive.
#pragma once

#include "server/referee/storage.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

std::vector<referee::GameSummary> list_games(Database& database, const referee::ListQuery& query);

}  // namespace battisi::store
