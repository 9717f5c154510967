// Which server a client reaches, as whom, and how patiently.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "battisi/client/address.hpp"

namespace battisi::client {

using protocol::Millis;

struct Timing {
  Millis connect{3000};           // For each address.
  Millis ping_after{6000};        // This much silence from the server makes the client ping.
  Millis answer{10000};           // A ping or a hello unanswered for this long means a dead link.
  Millis first_retry{250};        // The wait between tries doubles from this...
  Millis longest_retry{5000};     // ...up to this, less a random part of up to a quarter.
  Millis browse{1500};            // How long to listen for mDNS answers.
  Millis linger{2000};            // How long closing waits for unanswered requests.
  std::optional<Millis> give_up;  // How long to stay offline. Without it, for ever.
};

// `Options{.addresses = {{"192.168.1.20"}}, .name = "Riya", .pin = "0427"}`
struct Options {
  // Tried in order. Without any, the client looks over mDNS and takes the first server by name.
  std::vector<Address> addresses;
  // Only this server will do. When no address answers, the client looks for it over mDNS.
  std::optional<std::string> server_id;

  std::optional<std::string> name;   // With a token, this renames the player.
  std::optional<std::string> pin;    // Sent only when there is no token, or the server forgot it.
  std::optional<std::string> token;  // From the welcome of an earlier run.

  // Also retry before the first welcome, instead of failing once every address has been tried.
  bool wait_for_server = false;
  Timing timing;

  // A card or a code. The first hello has it in place of the name, the PIN and the token.
  std::optional<std::string> code{};
  std::optional<bool> bot{};  // Marks the player as a program, or takes the mark off.
  // The player is ready for an event's board after ReadyForBoard, and not by being connected.
  std::optional<bool> says_ready{};
  std::optional<bool> unlisted{};  // For a wall screen: `players` does not show it as connected.
  std::optional<bool> unless_taken{};  // A newcomer is refused if a player has their name.
  // The organisers' key, with which the first hello comes in as the organiser that `name` names.
  std::optional<std::string> key{};
  // With a token: the first hello takes the organiser's role off it.
  std::optional<bool> step_down{};
};

}  // namespace battisi::client
