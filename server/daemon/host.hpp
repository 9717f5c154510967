// What the daemon asks of the operating system.
#pragma once

#include <filesystem>
#include <string>

#include "server/referee/context.hpp"

namespace battisi::daemon {

// The kernel's random numbers and wall clock.
referee::World real_world();

std::string host_name();

// Whether the disk is full or read-only, which an idle server would not learn by saving.
std::optional<std::string> disk_trouble(const std::filesystem::path& folder);

// Raises the limit on descriptors, and gives how many connections, up to `wanted`, it allows.
std::size_t make_room_for_connections(std::size_t wanted);

}  // namespace battisi::daemon
