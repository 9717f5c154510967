// What a person types about the game before them: moves, offers and their answers.
#pragma once

#include "server/terminal/current_game.hpp"

namespace battisi::terminal {

class BoardCommands {
 public:
  BoardCommands(Screen& screen, CurrentGame& game) : screen_(screen), game_(game) {}

  // These two need a game on the screen, and say what is wrong with a line.
  void play(const std::string& line);
  void obey(const std::string& word, const std::string& argument);

  // An answer is good only for the offer that it was typed for, so these follow what was in sight.
  void take_shown_game();
  void end_line();

 private:
  void show_moves();
  void show_hint(const protocol::MessageBody& reply);
  std::optional<protocol::request::Body> request_for(const std::string& word,
                                                     const std::string& argument);
  std::optional<protocol::OfferKind> offer_to_answer() const;

  Screen& screen_;
  CurrentGame& game_;
  // The first offer to be shown since the last line, which the next may have been typed for.
  std::optional<protocol::OfferKind> offer_in_mind_;
  bool answered_ = false;  // By the line that is being obeyed.
};

}  // namespace battisi::terminal
