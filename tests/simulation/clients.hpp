// The simulated clients: when each comes, acts and goes, and what it makes of what it hears.
#pragma once

#include "tests/simulation/link.hpp"
#include "tests/simulation/operator.hpp"

namespace battisi::test {

class Clients {
 public:
  Clients(Scene& scene, Operator& the_operator) : scene_(scene), operator_(the_operator) {}

  // It goes on until the room empties.
  void live(Client& client);
  void lose_daemon();
  // The worst moment to join a table is while one is being merged with its host.
  void meddle_with(const records::Save& save);

 private:
  void act(Client& client);
  void connect(Client& client);
  void leave(Client& client);
  void misbehave(Client& client);
  void send(Client& client, protocol::AnyRequest body);

  void hear(Client& client, const protocol::MessageLine& message);
  void see(Client& client, const protocol::GameState& state);
  void take_welcome(Client& client, const protocol::Welcome& welcome);
  void take_news(Actor& actor, const protocol::AnyMessage& news);

  Scene& scene_;
  Operator& operator_;
  std::optional<protocol::GameState> rumour_;  // Someone's game, for others to ask about.
  std::optional<protocol::GameId> top_board_;  // A game in play, which draws a crowd.
  std::int64_t last_request_ = 0;
};

}  // namespace battisi::test
