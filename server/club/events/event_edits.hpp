// Organisers change an event's terms, or delete it.
#pragma once

#include "server/club/events/event_runner.hpp"

namespace battisi::club {

struct EventEdits {
  Answer<admin::ChangeEvent> serve(const Asker& asker, const admin::ChangeEvent& asked) const;
  Answer<admin::DeleteEvent> serve(const Asker& asker, const admin::DeleteEvent& asked) const;

  const referee::Context& context;
  const GameEdits& edits;
  LiveEvents& events;
  const EventRunner& runner;
};

}  // namespace battisi::club
