// Wires the referee to sockets, the store, the Guru and Avahi, and runs the game thread.
#pragma once

#include "server/daemon/config.hpp"

namespace battisi::daemon {

// Returns after SIGTERM or SIGINT. Throws if it cannot start.
void serve(Config config);

}  // namespace battisi::daemon
