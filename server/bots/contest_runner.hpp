// Plays an event that has been set up: every entrant's engine, and an organiser who keeps count.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "battisi/client/address.hpp"
#include "battisi/protocol/tournaments.hpp"
#include "server/bots/fault.hpp"
#include "server/bots/supervised_process.hpp"

namespace battisi::bots {

struct Contestant {
  std::vector<std::string> command;
  std::string token;
  std::filesystem::path log;
};

struct ContestSetup {
  client::Address server;
  const SupervisedProcess& server_process;
  std::string event;
  std::string organiser_token;
  std::vector<Contestant> contestants;
  std::filesystem::path working_folder;
  std::chrono::milliseconds startup{};

  // How many games have a result, and how many there will be as far as is known.
  std::function<void(int finished, int all)> on_progress;
  std::function<void(std::size_t contestant, const protocol::GameId&, const Fault&)> on_fault;
};

// Until it is finished or interrupted. Gives the trouble with the server, if that stopped it.
std::optional<std::string> play_contest(const ContestSetup& setup);

}  // namespace battisi::bots
