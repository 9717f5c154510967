// Waiting until some games stand still, so that they can be changed together and for no one's
// session. A game is held once it has no save in flight and nothing due.
#pragma once

#include <set>

#include "server/referee/games/changes.hpp"

namespace battisi::referee {

class Holds {
 public:
  // It gets those of the games that exist. Any that it does not revise there and then go on.
  using Then = std::function<void(const std::vector<LiveGame*>&)>;

  Holds(LiveGames& games, Changes& changes) : games_(games), changes_(changes) {}

  // One at a time, so that two cannot wait for each other.
  void hold(const std::vector<LiveGame*>& games, Then then);

  // For Upkeep. True if the game was wanted, and then it must be looked at afresh.
  bool take_if_wanted(LiveGame& game);

 private:
  void hand_over_if_complete();

  LiveGames& games_;
  Changes& changes_;
  std::set<const LiveGame*> wanted_;
  std::vector<LiveGame*> held_;
  Then then_;
};

}  // namespace battisi::referee
