// The simulated operator: runs events, meddles in games, and puts all right once it is calm.
#pragma once

#include <set>

#include "tests/simulation/disk.hpp"

namespace battisi::test {

class Operator {
 public:
  Operator(Scene& scene, const Disk& disk) : scene_(scene), disk_(disk) {}

  // These two go on until the room empties.
  void direct_events();
  void put_things_right();

  // The worst moment for an order is while the game, or its player, is being saved.
  void meddle_with(const records::Save& save);
  // For a client that has lost its token, unless one is on its way.
  void fetch_code_for(Client& client);

  // False if the connection is not that of an order.
  bool take_reply(referee::ConnectionId connection, const protocol::AnyMessage& reply);
  void ready(referee::ConnectionId connection);
  void crash() { orders_.clear(); }
  bool is_idle() const { return orders_.empty(); }

  // Clients that act as organisers use these too.
  void check_reply(const protocol::AnyAdminRequest& request, const protocol::AnyMessage& reply);
  protocol::AnyAdminRequest any_order();
  std::string any_player();
  const records::EventRecord* any_event();
  const records::EventRecord* unfinished_event() const;

 private:
  struct Order {
    protocol::AnyAdminRequest request;
    Client* for_client = nullptr;
  };

  void give_order(protocol::AnyAdminRequest request, Client* for_client = nullptr);

  Scene& scene_;
  const Disk& disk_;
  std::map<referee::ConnectionId, Order> orders_;
  std::set<std::string> stuck_events_;  // In which no round can be paired.
};

}  // namespace battisi::test
