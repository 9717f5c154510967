// Making players of a whole class, and entering them in an event.
#pragma once

#include "server/club/events/event_runner.hpp"
#include "server/club/people/directory.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct ClassLists {
  static Answer<admin::Upload> serve(const Asker& asker, const admin::Upload& upload);
  Answer<admin::AddList> serve(const Asker& asker, const admin::AddList& asked) const;

  const referee::Context& context;
  referee::Reception& reception;
  Errands& errands;
  LiveEvents& events;
  const EventRunner& runner;
  const Directory& directory;
};

}  // namespace battisi::club
