// A contest's own battisid, on a free loopback port. It stops with this object, or this process.
#pragma once

#include "battisi/client/address.hpp"
#include "battisi/protocol/any.hpp"
#include "server/bots/supervised_process.hpp"
#include "server/cli/contest/contest_folder.hpp"

namespace battisi::cli {

// The server of a run that was killed takes a moment to stop.
void wait_for_earlier_server(const ContestFolder& folder);

class PrivateServer {
 public:
  // Returns once it listens, or throws.
  PrivateServer(const ContestFolder& folder, int concurrency);

  const client::Address& address() const { return address_; }
  const bots::SupervisedProcess& process() const { return *process_; }

  // One for each engine and lane, and the organiser. It closes the door, and adds them to `plan`.
  void make_players(const std::vector<Entrant>& entrants, int lanes, ContestPlan& plan) const;

 private:
  template <class Reply>
  Reply ask(const protocol::AnyAdminRequest& request) const;
  protocol::Welcome add_player(const std::string& name,
                               const std::optional<std::string>& pin) const;

  const ContestFolder& folder_;
  bots::Reaper reaper_;
  std::optional<bots::SupervisedProcess> process_;
  client::Address address_{"127.0.0.1"};
};

}  // namespace battisi::cli
