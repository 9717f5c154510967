// The simulated clients: when each comes, acts and goes, and what it makes of what it hears.
#pragma once

#include "tests/simulation/links.hpp"
#include "tests/simulation/operator.hpp"

namespace battisi::test {

class Clients {
 public:
  Clients(Scene& scene, Links& links, Operator& the_operator)
      : scene_(scene), links_(links), operator_(the_operator) {}

  // It goes on until the room empties.
  void live(Client& client);
  void deliver(referee::ConnectionId to, const protocol::ServedMessage& message);

 private:
  void act(Client& client);
  void hear(Client& client, referee::ConnectionId link, const protocol::AnyMessage& body);
  void see(Client& client, const protocol::GameState& state);
  void take_welcome(Client& client, const protocol::Welcome& welcome);
  void take_news(Actor& actor, const protocol::AnyMessage& news);

  Scene& scene_;
  Links& links_;
  Operator& operator_;
  std::optional<protocol::GameState> rumour_;  // Someone's game, for others to ask about.
};

}  // namespace battisi::test
