// The endgame tables that a command finds on this machine.
#pragma once

#include <iostream>
#include <memory>

#include "ai/endgame/tables.hpp"
#include "server/os/environment.hpp"

namespace battisi::cli {

// The folder named; else the user's own or the installed service's, whichever holds more.
inline std::shared_ptr<const ai::Tables> cached_tables(
    const std::optional<std::filesystem::path>& folder) {
  ai::Tables tables{folder.value_or(os::user_cache_folder().value_or(os::service_cache_folder))};
  if (tables.damage()) {
    std::cerr << "battisi: " << tables.damage()->message << "; `battisi tables build` mends it\n";
  }
  if (!folder && tables.beads() < ai::default_table_beads) {
    ai::Tables installed{os::service_cache_folder};
    if (installed.beads() > tables.beads()) tables = std::move(installed);
  }
  return std::make_shared<const ai::Tables>(std::move(tables));
}

}  // namespace battisi::cli
