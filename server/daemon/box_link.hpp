// What --box changes in a daemon.
#pragma once

#include "server/daemon/config.hpp"
#include "server/daemon/storage_status.hpp"
#include "server/referee/context.hpp"

namespace battisi::daemon {

// The card's name and the chosen stick, unless the operator has set others. Nothing off a box.
void fit_to_box(Config& config);
// `storage` must outlive the settings.
void link_to_box(referee::Settings& settings, const Config& config, const StorageStatus& storage);

}  // namespace battisi::daemon
