// What each part of the daemon is given, worked out from the configuration.
#pragma once

#include "server/daemon/config.hpp"
#include "server/discovery/publisher.hpp"
#include "server/net/address.hpp"
#include "server/store/live/store.hpp"

namespace battisi::daemon {

referee::Settings settings_for(const Config& config, const store::Identity& identity);

std::size_t guru_threads_for(const Config& config);

// The address to give to players, unless the box has none yet.
std::optional<net::Address> join_address(const net::Endpoint& listening);

// The keys that differ and that a reload cannot change; empty if there are none.
std::string needing_restart(const Config& running, const Config& wanted);

// Only where the daemon listens, so nothing if that is loopback.
std::optional<discovery::Advert> advert_for(const referee::Settings& settings,
                                            const net::Endpoint& listening);

}  // namespace battisi::daemon
