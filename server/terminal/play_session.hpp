// A person at a game and its rematches, or at an event's games: typed lines become requests, and
// what the client tells becomes the screen.
#pragma once

#include "battisi/client/blocking_client.hpp"

namespace battisi::terminal {

struct Parting {
  std::string words;
  std::optional<std::string> finished_event{};  // If its end was the session's.
};

// These play until the person leaves, or their event is over. They throw if the server ends it.
Parting play_game(client::BlockingClient& client, const protocol::GameId& game);
Parting play_event(client::BlockingClient& client, const protocol::Entry& entry);

}  // namespace battisi::terminal
