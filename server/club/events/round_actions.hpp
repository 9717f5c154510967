// What organisers do to an event's rounds and boards.
#pragma once

#include "server/club/games/game_actions.hpp"
#include "server/club/people/directory.hpp"

namespace battisi::club {

struct RoundActions {
  Answer<admin::NextRound> serve(const Asker& asker, const admin::NextRound& next) const;
  Answer<admin::StartBoards> serve(const Asker& asker, const admin::StartBoards& start) const;
  Answer<admin::ScoreBoard> serve(const Asker& asker, const admin::ScoreBoard& score) const;
  Answer<admin::EndEvent> serve(const Asker& asker, const admin::EndEvent& end) const;
  Answer<admin::PauseEvent> serve(const Asker& asker, const admin::PauseEvent& pause) const;
  Answer<admin::ResumeEvent> serve(const Asker& asker, const admin::ResumeEvent& resume) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  const GameEdits& edits;
  LiveEvents& events;
  const Rounds& rounds;
  EventRunner& runner;
  Ratings& ratings;
  const GameActions& games;
  const Directory& directory;
};

}  // namespace battisi::club
