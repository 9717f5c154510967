// The writer's side of an import: adding games from elsewhere, each only once.
#pragma once

#include <span>

#include "server/store/edit/edits.hpp"

namespace battisi::store {

// Both run inside a transaction.
EditResult import_some(Database& database, std::span<records::GameRecord> games, Writer writer);
void link_rematches(Database& database, const LinkRematches& edit);

}  // namespace battisi::store
