// Organisers give the results of an event's boards, correct them, and take them back.
#pragma once

#include "server/club/games/game_actions.hpp"
#include "server/club/people/directory.hpp"

namespace battisi::club {

struct BoardResults {
  Answer<admin::ScoreBoard> serve(const Asker& asker, const admin::ScoreBoard& score) const;
  Answer<admin::ReopenBoard> serve(const Asker& asker, const admin::ReopenBoard& reopen) const;

  referee::Sessions& sessions;
  LiveEvents& events;
  EventRunner& runner;
  Ratings& ratings;
  const GameActions& games;
  const Directory& directory;
};

}  // namespace battisi::club
