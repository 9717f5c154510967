// What a person at the daemon's terminal needs to let others in.
#pragma once

#include <ostream>

#include "server/net/listener.hpp"
#include "server/referee/context.hpp"

namespace battisi::daemon {

// The address to give to players, unless the box has none yet.
std::optional<net::Address> join_address(const net::Endpoint& listening);

void print_banner(std::ostream& out, const referee::Settings& settings,
                  const net::Endpoint& listening);

}  // namespace battisi::daemon
