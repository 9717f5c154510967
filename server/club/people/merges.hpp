// Making one player of two.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/events/live_events.hpp"
#include "server/club/games/game_edits.hpp"
#include "server/club/people/directory.hpp"
#include "server/club/ratings/ratings.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct Merges {
  // So that a welcome and its states stay small, however many are merged.
  static constexpr std::size_t max_games_after_merge = 2 * referee::max_games_per_player;

  Answer<admin::Merge> serve(const Asker& asker, const admin::Merge& merge) const;

  referee::Sessions& sessions;
  referee::Reception& reception;
  Errands& errands;
  const GameEdits& edits;
  const LiveEvents& events;
  Ratings& ratings;
  const Directory& directory;
};

}  // namespace battisi::club
