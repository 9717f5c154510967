// Learning from the Guru, during play: its levels, and the review of a game.
#pragma once

#include "server/terminal/current_game.hpp"
#include "server/terminal/review_reader.hpp"

namespace battisi::terminal {

class GuruCommands {
 public:
  GuruCommands(client::BlockingClient& client, Screen& screen, CurrentGame& game)
      : client_(client), screen_(screen), game_(game) {}

  // False if the command is not one of these. It needs a game on the screen.
  bool obey(const std::string& word, const std::string& argument);
  // Shows the review once it is whole.
  void read_review();
  bool is_reviewing() const { return review_.has_value(); }
  // After enough wins against one level, the next is suggested.
  void look_for_wins(const protocol::GameState& ended);

 private:
  void read_latest_games(const protocol::request::List& asked,
                         std::vector<protocol::Listing> latest);
  void suggest_next_level(const std::vector<protocol::Listing>& latest);

  client::BlockingClient& client_;
  Screen& screen_;
  CurrentGame& game_;
  std::optional<ReviewReader> review_;
};

}  // namespace battisi::terminal
