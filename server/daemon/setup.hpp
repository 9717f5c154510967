// What each part of the daemon is given, worked out from the configuration.
#pragma once

#include "server/daemon/config.hpp"
#include "server/discovery/publisher.hpp"
#include "server/net/listener.hpp"
#include "server/store/store.hpp"

namespace battisi::daemon {

referee::Settings settings_for(const Config& config, const store::Identity& identity);

std::size_t guru_threads_for(const Config& config);

// Only where the daemon listens, so nothing if that is loopback.
std::optional<discovery::Advert> advert_for(const referee::Settings& settings,
                                            const net::Endpoint& listening);

}  // namespace battisi::daemon
