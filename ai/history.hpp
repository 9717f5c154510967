// The positions that a search should know a game has passed through.
#pragma once

#include <vector>

#include "battisi/engine/game.hpp"

namespace battisi::ai {

// For Question::history.
inline std::vector<Position> history_of(const Game& game) {
  std::vector<Position> history;
  for (const PlayedTurn& played : game.turns()) {
    history.push_back(played.before.position());
    if (!played.turn.captured.empty()) history.clear();
  }
  return history;
}

}  // namespace battisi::ai
