// From a command line to a welcomed client: find the server, ask for the PIN, remember the token.
#pragma once

#include <optional>
#include <string>

#include "battisi/client/blocking_client.hpp"
#include "server/flags/command.hpp"
#include "server/terminal/known_servers.hpp"

namespace battisi::terminal {

struct ServerChoice {
  std::optional<client::Destination> server;  // Without it: over mDNS, then on this machine.
  std::optional<std::string> pin;
  Visitor visitor = Visitor::person;
};

// `name` is "SERVER" for a positional argument, or "--server".
flags::Option server_option(const std::string& name, ServerChoice& choice);
// The positional SERVER of a command that also takes a GAME, which may then stand alone.
flags::Option server_or_game_option(ServerChoice& choice, std::optional<protocol::GameId>& game);
flags::Option pin_option(ServerChoice& choice);
flags::Option name_option(std::optional<std::string>& name);

// These throw, with a message for the user, if they cannot get in.

// As the remembered player of that name; without a name, as the one who last played there.
client::BlockingClient connect_as_player(const ServerChoice& choice,
                                         const std::optional<std::string>& name);

// As the owner of a recovery code, who is remembered from then on.
client::BlockingClient connect_with_code(const ServerChoice& choice, const std::string& code);

// As a new player each time, because a token's second connection would throw out a running `play`.
// If the server turns newcomers away, as a remembered player whom no other program here is using.
// After `give_up` offline, the client closes and its requests fail.
client::BlockingClient connect_as_guest(const ServerChoice& choice,
                                        std::optional<client::Millis> give_up = client::Millis{
                                            30'000});
bool is_guest(const protocol::Player& player);

// Whether the same player has connected from somewhere else.
inline bool has_twin(const client::Closed& closed) {
  return closed.refusal && closed.refusal->code == protocol::ErrorCode::replaced &&
         !closed.refusal->cause;
}

// For a later welcome, which has a new token if the server had forgotten the player.
void remember_player(const client::Connected& connection, Visitor visitor = Visitor::person);

}  // namespace battisi::terminal
