// Plays random legal games over loopback, on one thread, for a fixed time.
#pragma once

#include "battisi/protocol/messages.hpp"
#include "tests/bench/process.hpp"

namespace battisi::bench {

struct Load {
  int games = 500;      // Each between two connections. One that ends is followed by another.
  int guru_games = 0;   // Each of one connection against `hard`.
  int interval_ms = 0;  // Between one game's moves; 0 for full speed.
  int seconds = 15;     // At 5,000 hops a second, the journal is then folded once.
  bool relay = false;   // The server is the bare relay, which knows no hello.
  bool websocket = false;
  std::function<bool()> goes_on;  // If it is set, it may end the run before `seconds`.
  bool ends_with_first_game = false;
  // If it is set, it is called with the first game's id, once every game has begun.
  std::function<void(const protocol::GameId&)> before_start;
};

struct Measured {
  std::vector<double> latency_ms;  // From sending a move until both players have its state.
  std::vector<double> guru_turn_ms;
  double seconds = 0;
  Usage before;  // Taken once every game has begun.
  Usage after;
};

Measured generate(const Process& server, const Load& load);
// For as long as `work` takes, on a thread of its own, and two minutes at most.
Measured generate_during(const Process& server, Load load, const std::function<void()>& work);

}  // namespace battisi::bench
