#include "server/daemon/setup.hpp"

#include <thread>

#include "ai/level.hpp"
#include "server/club/club.hpp"
#include "server/daemon/host.hpp"

namespace battisi::daemon {

referee::Settings settings_for(const Config& config, const store::Identity& identity) {
  referee::Settings settings{.server = {identity.server_id,
                                        config.name.value_or("Battisi on " + host_name()),
                                        BATTISI_VERSION,
                                        {all_names<ai::Level>.begin(), all_names<ai::Level>.end()},
                                        {club::features.begin(), club::features.end()}},
                             .limits = config.limits.protocol,
                             .is_pin_fixed = config.pin.kind != PinChoice::Kind::kept,
                             .default_rules = config.default_rules.applied_to({}),
                             .max_games = config.max_games,
                             .max_events = config.max_events,
                             .guru_version = ai::guru_version};
  if (config.default_rules.stall) settings.contest_stall = *config.default_rules.stall;
  settings.server.level_ratings = {ai::level_ratings.begin(), ai::level_ratings.end()};
  settings.server.count_level_ratings = {ai::count_level_ratings.begin(),
                                         ai::count_level_ratings.end()};
  if (const auto* clock = std::get_if<protocol::TimeControl>(&config.default_clock))
    settings.default_clock = *clock;
  if (config.pin.kind == PinChoice::Kind::kept) settings.pin = identity.pin;
  if (config.pin.kind == PinChoice::Kind::given) settings.pin = config.pin.digits;
  return settings;
}

// Each worker has hash tables of its own, so a big box does not get one for every core.
std::size_t guru_threads_for(const Config& config) {
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  return static_cast<std::size_t>(config.guru_threads.value_or(std::clamp(cores - 1, 1, 4)));
}

std::optional<net::Address> join_address(const net::Endpoint& listening) {
  if (!listening.address.is_unspecified()) return listening.address;
  return net::lan_address(net::interfaces());
}

std::string needing_restart(const Config& running, const Config& wanted) {
  std::string keys;
  const auto compare = [&](const char* key, auto Config::* setting) {
    if (running.*setting != wanted.*setting) keys.append(keys.empty() ? "" : ", ").append(key);
  };
  compare("listen", &Config::listen);
  compare("port", &Config::port);
  compare("data_dir", &Config::data_folder);
  compare("cache_dir", &Config::cache_folder);
  compare("box", &Config::box);
  compare("no_mdns", &Config::no_mdns);
  compare("guru_threads", &Config::guru_threads);
  compare("tables", &Config::table_beads);
  compare("log_format", &Config::log_format);
  return keys;
}

std::optional<discovery::Advert> advert_for(const referee::Settings& settings,
                                            const net::Endpoint& listening) {
  const net::Address& address = listening.address;
  if (address.is_loopback()) return std::nullopt;
  discovery::Advert advert{settings.server.name, listening.port, settings.server.id,
                           settings.pin.has_value()};
  if (address.is_v4()) {
    advert.family = discovery::Family::v4;
  } else if (!address.is_unspecified()) {
    advert.family = discovery::Family::v6;
  }
  for (const net::Interface& each : net::interfaces()) {
    if (each.network.address == address) advert.interface = each.index;
  }
  return advert;
}

}  // namespace battisi::daemon
