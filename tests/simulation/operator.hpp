// The simulated operator: runs events, meddles in games, and puts all right once it is calm.
#pragma once

#include <set>

#include "tests/simulation/scene.hpp"

namespace battisi::test {

class Operator {
 public:
  explicit Operator(Scene& scene) : scene_(scene) {}

  // These two go on until the room empties.
  void direct_events();
  void put_things_right();

  void pair_players();
  void merge(const std::string& from, const std::string& into) {
    give_order(protocol::admin::Merge{from, into});
  }
  // The worst moment for an order is while the game, or its player, is being saved.
  void meddle_with(const records::Save& save);
  // For a client that has lost its token, unless one is on its way.
  void fetch_code_for(Client& client);

  void lose_daemon() { orders_.clear(); }
  bool is_idle() const { return orders_.empty(); }

  // Clients that act as organisers use these too.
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
  void take_reply(LinkId link, const std::string& line);

  Scene& scene_;
  std::map<LinkId, Order> orders_;
  std::set<std::string> stuck_events_;  // In which no round can be paired.
};

}  // namespace battisi::test
