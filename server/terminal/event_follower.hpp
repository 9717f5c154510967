// Events, during play: pairings are told, and one event's games come to the screen in turn.
#pragma once

#include <map>

#include "server/terminal/current_game.hpp"

namespace battisi::terminal {

inline constexpr std::string_view first_words = "Type a move such as c4-c5, or help.";

class EventFollower {
 public:
  EventFollower(client::BlockingClient& client, Screen& screen, CurrentGame& game)
      : client_(client), screen_(screen), game_(game) {}

  // The person's place in the event that is followed, if one is.
  const std::optional<protocol::Entry>& entry() const { return entry_; }
  void follow(const protocol::Entry& entry);
  void follow_event_of(const protocol::GameState& state);
  void take_entry(const protocol::Entry& entry);
  void take_reconnection();
  // Brings the next game, if it is due.
  void go_on();
  // The event is over or has been left, and no game is in play.
  bool is_done() const { return is_done_; }

  // False if the command is not about events.
  bool obey(const std::string& word);
  void show_help();

 private:
  bool is_of_followed_event(const protocol::GameState& state) const;
  void show_standings();
  void withdraw();

  client::BlockingClient& client_;
  Screen& screen_;
  CurrentGame& game_;
  std::optional<protocol::Entry> entry_;
  std::future<client::ClubReply> check_;
  std::map<std::string, std::string> entries_told_;  // The latest words, by event.
  bool is_done_ = false;
};

}  // namespace battisi::terminal
