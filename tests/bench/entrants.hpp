// The programs that play in a benchmark's event. They have the tokens "t1" and on.
#pragma once

#include <deque>
#include <map>

#include "battisi/engine/random.hpp"
#include "tests/bench/line_socket.hpp"

namespace battisi::bench {

// What the entrants have been told, which outlasts their connections.
struct Scorebook {
  struct Game {
    BySide<std::string> players;
    std::optional<Side> winner;
  };

  std::map<protocol::GameId, Game> finished;
  int round = 0;
  int moves_in_round = 0;
};

class Entrants {
 public:
  Entrants(std::uint16_t port, int count, Scorebook& book);
  Entrants(const Entrants&) = delete;
  Entrants& operator=(const Entrants&) = delete;
  ~Entrants();

  // They move at random, and at once. Throws if it takes ten minutes.
  void play_until(const std::function<bool()>& is_done);

 private:
  void take(const LineSocket& socket, const protocol::GameState& state);

  Scorebook& book_;
  int poll_;
  Random random_{1};
  std::deque<LineSocket> sockets_;
  std::map<const LineSocket*, std::pair<protocol::GameId, std::int64_t>> latest_moves_;
};

}  // namespace battisi::bench
