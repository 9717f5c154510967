// Other people, during play: who is here, challenges, and what organisers say.
#pragma once

#include <set>

#include "server/terminal/current_game.hpp"

namespace battisi::terminal {

class PeopleCommands {
 public:
  PeopleCommands(client::BlockingClient& client, Screen& screen, CurrentGame& game)
      : client_(client), screen_(screen), game_(game) {}

  // False if the command is not one of these.
  bool obey(const std::string& word, const std::string& argument);
  void take_news(const client::News& news);

 private:
  void show_players(const std::string& part_of_name);
  bool may_change_game();

  client::BlockingClient& client_;
  Screen& screen_;
  CurrentGame& game_;
  std::set<protocol::GameId> challenges_;  // That have been shown, and are open.
};

}  // namespace battisi::terminal
