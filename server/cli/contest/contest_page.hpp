// The page that is handed out: an event's, which also says who failed, and replays the games.
#pragma once

#include <map>

#include "server/cli/contest/contest_result.hpp"

namespace battisi::cli {

class ContestPage {
 public:
  static constexpr std::size_t most_games_of_cell = 1000;

  void add(const ContestGame& game);
  std::string html(const ContestResult& result) const;

 private:
  struct Cell {
    std::string options;  // HTML, one for each game.
    std::size_t games = 0;
  };

  // By the two entrants' ids, the lesser first. No two meet in more than one round.
  std::map<std::pair<records::EntrantId, records::EntrantId>, Cell> cells_;
};

}  // namespace battisi::cli
