// How work that belongs to no one game learns that the referee ends one. `battisi archive` can end
// or remove games while no referee runs, so an observer also looks at the store when it starts.
#pragma once

#include "server/referee/effects.hpp"

namespace battisi::referee {

class GameObserver {
 public:
  virtual ~GameObserver() = default;

  // The result is about to be saved. What this adds to `writes` is committed with it, or not at
  // all. After a failed save the game goes on and may end otherwise, so this must change nothing.
  virtual void game_ending(const GameRecord& record, std::vector<Write>& writes) = 0;
  // The result is on disk, and the players have been told. A crash can
  // come before this call, so whatever must not be lost belongs in game_ending.
  virtual void game_ended(const GameRecord& /*record*/) {}
};

}  // namespace battisi::referee
