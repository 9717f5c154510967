// Kicking, banning, and removing a player who was added by mistake.
#pragma once

#include "server/club/events/event_runner.hpp"
#include "server/club/games/game_edits.hpp"
#include "server/club/people/directory.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct Removals {
  Answer<admin::Kick> serve(const Asker& asker, const admin::Kick& kick) const;
  Answer<admin::Ban> serve(const Asker& asker, const admin::Ban& ban) const;
  Answer<admin::Remove> serve(const Asker& asker, const admin::Remove& asked) const;
  Answer<admin::Unban> serve(const Asker& asker, const admin::Unban& unban) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  referee::Reception& reception;
  Errands& errands;
  const GameEdits& edits;
  const LiveEvents& events;
  EventRunner& runner;
  const Directory& directory;
};

}  // namespace battisi::club
