// The ledger and the events of a salvage.
#pragma once

#include <span>

#include "server/store/repair/salvage.hpp"

namespace battisi::store {

// What cannot be read comes from the backups, as it was then.
void salvage_events(Database& damaged, std::span<Database> backups, Database& fresh,
                    Salvage& report);

}  // namespace battisi::store
