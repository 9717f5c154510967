// What the daemon asks of the operating system.
#pragma once

#include <string>

#include "server/referee/context.hpp"

namespace battisi::daemon {

// The kernel's random numbers and wall clock.
referee::World real_world();

std::string host_name();

// Raises the limit on descriptors, and gives how many connections, up to `wanted`, it allows.
std::size_t make_room_for_connections(std::size_t wanted);

}  // namespace battisi::daemon
