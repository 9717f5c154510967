#include "server/referee/games/holds.hpp"

#include <cassert>

namespace battisi::referee {

void Holds::hold(const std::vector<LiveGame*>& games, Then then) {
  assert(!then_ && "one hold at a time");
  then_ = std::move(then);
  for (const LiveGame* game : games) {
    wanted_.insert(game);
    games_.look_at_next(*game);
  }
  hand_over_if_complete();
}

bool Holds::take_if_wanted(LiveGame& game) {
  if (wanted_.erase(&game) == 0) return false;
  if (game.is_stored()) {
    changes_.hold(game);
    held_.push_back(&game);
  }
  games_.mark_dirty(game);
  hand_over_if_complete();
  return true;
}

void Holds::hand_over_if_complete() {
  if (!wanted_.empty()) return;
  for (LiveGame* game : held_) {
    game->release();
    games_.mark_dirty(*game);
  }
  std::exchange(then_, {})(std::exchange(held_, {}));
}

}  // namespace battisi::referee
