// How organisers pair, start, pause and end an event's rounds.
#pragma once

#include "server/club/events/event_runner.hpp"

namespace battisi::club {

struct RoundActions {
  Answer<admin::NextRound> serve(const Asker& asker, const admin::NextRound& next) const;
  Answer<admin::StartBoards> serve(const Asker& asker, const admin::StartBoards& start) const;
  Answer<admin::EndEvent> serve(const Asker& asker, const admin::EndEvent& end) const;
  Answer<admin::PauseEvent> serve(const Asker& asker, const admin::PauseEvent& pause) const;
  Answer<admin::ResumeEvent> serve(const Asker& asker, const admin::ResumeEvent& resume) const;

  const referee::Context& context;
  const GameEdits& edits;
  LiveEvents& events;
  const Rounds& rounds;
  EventRunner& runner;
};

}  // namespace battisi::club
