// `battisi discover`: the servers that advertise themselves on this network.
#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "battisi/client/discovery.hpp"
#include "battisi/client/options.hpp"
#include "server/terminal/commands.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::terminal {
namespace {

constexpr std::int64_t longest_browse_ms = 60'000;

struct DiscoverOptions {
  client::Millis duration = client::Timing{}.browse;
  bool json = false;
};

void print_server_json(const client::FoundServer& server) {
  boost::json::array hosts;
  for (const client::Address& address : server.addresses)
    hosts.emplace_back(printable(address.host));
  print_json({{"name", printable(server.name)},
              {"id", printable(server.id)},
              {"addresses", hosts},
              {"port", server.addresses.front().port},
              {"needs_pin", server.needs_pin}});
}

// The name comes last, since its width on a terminal is not known.
void print_server(const client::FoundServer& server) {
  std::cout << fmt::format("{:<22} {:<8}{}\n", address_text(server.addresses.front()),
                           server.needs_pin ? "PIN" : "no PIN", printable(server.name));
}

int run_discover(const DiscoverOptions& options) {
  const client::Discovery found = client::discover(options.duration);
  if (!found) throw std::runtime_error{found.error().message};
  if (found->empty()) throw std::runtime_error{"no server was found on this network"};
  for (const client::FoundServer& server : *found)
    (options.json ? print_server_json : print_server)(server);
  return 0;
}

}  // namespace

flags::Command discover_command() {
  const auto options = std::make_shared<DiscoverOptions>();
  return {.name = "discover",
          .help = "List the servers on this network",
          .options = {{"--ms", "N", "How long to listen (default: 1500)",
                       flags::number(options->duration, 1, longest_browse_ms)},
                      flags::json_option(options->json)},
          .run = [options] { return run_discover(*options); }};
}

}  // namespace battisi::terminal
