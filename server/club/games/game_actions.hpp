// What organisers do to one game: its result, its pause and its clocks.
#pragma once

#include "server/club/events/event_runner.hpp"
#include "server/club/ratings/results.hpp"
#include "server/referee/games/recent_games.hpp"

namespace battisi::club {

struct GameActions {
  Answer<admin::SetResult> serve(const Asker& asker, const admin::SetResult& set) const;
  Answer<admin::Pause> serve(const Asker& asker, const admin::Pause& pause) const;
  Answer<admin::Resume> serve(const Asker& asker, const admin::Resume& resume) const;
  Answer<admin::Time> serve(const Asker& asker, const admin::Time& time) const;

  // It ends the errand. Whether the game's event allows it is the caller's to check.
  Task<Done> set_result(const Asker& asker, Errand& errand, const std::string& game_id,
                        protocol::Verdict verdict) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  referee::RecentGames& recent;
  Errands& errands;
  const GameEdits& edits;
  LiveEvents& events;
  EventRunner& runner;
  const Ratings& ratings;
  Results& results;
};

}  // namespace battisi::club
