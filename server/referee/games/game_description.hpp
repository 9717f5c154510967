// All that it takes to start a game. No session need stand behind it.
#pragma once

#include "server/referee/effects.hpp"

namespace battisi::referee {

struct FreeSeat {};
struct GuruSeat {
  std::string level;
};
// They need not be connected: they have a reconnect window to come.
struct PersonSeat {
  PlayerId id = 0;
  std::string name;
  bool is_bot = false;
};

inline PersonSeat seat_of(const PlayerRecord& player) {
  return {player.id, player.name, player.is_bot};
}
using Occupant = std::variant<FreeSeat, PersonSeat, GuruSeat>;

struct EventSeating {
  EventId id{};
  std::string name;
  int round = 0;
  int board = 0;
};

struct GameDescription {
  BySide<Occupant> seats;  // With a free one, the game waits for someone to join.
  Rules rules;
  std::optional<Position> start;  // Else the opening, after a toss if the rules have one.
  std::optional<protocol::TimeControl> clock;
  std::optional<std::int64_t> seed;  // Else a random one.
  std::optional<Millis> think;
  Millis pace = protocol::default_pace;
  bool listed = true;
  bool practice = false;
  bool patient = false;
  bool strict = false;
  std::optional<Millis> no_show;  // Else the usual, if it is strict.
  std::optional<Millis> turn_limit;
  BySide<std::optional<std::uint32_t>> nodes;  // For a seat that is, or may become, the Guru's.
  std::optional<NamedPlayer> kept_for;         // The free seat.
  bool rated = false;
  std::optional<EventSeating> event;
};

}  // namespace battisi::referee
