// Plays a contest whose players have been made: their engines, and an organiser who keeps count.
#pragma once

#include <functional>
#include <optional>

#include "battisi/client/address.hpp"
#include "server/bots/contest_legs.hpp"
#include "server/bots/engine_trial.hpp"
#include "server/bots/supervised_process.hpp"

namespace battisi::bots {

struct ContestSetup {
  client::Address server;
  const SupervisedProcess& server_process;
  std::string organiser_token;
  std::vector<Contestant> contestants;
  std::vector<std::vector<std::string>> tokens;  // By lane, and then by contestant.

  LegSource legs;
  std::function<void(std::size_t contestant, const protocol::GameId&, const Fault&)> on_fault;
};

// Until it is finished or interrupted. Gives the trouble with the server, if that stopped it.
std::optional<std::string> play_contest(const ContestSetup& setup);

}  // namespace battisi::bots
