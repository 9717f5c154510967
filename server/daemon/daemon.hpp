// The daemon's life: starting, signals, reloading, and telling systemd and the operator.
#pragma once

#include "server/daemon/config_file.hpp"

namespace battisi::daemon {

// Returns after SIGTERM or SIGINT. Throws if it cannot start.
void serve(const ConfigSources& sources, Config config);

}  // namespace battisi::daemon
