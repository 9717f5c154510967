// Showing and replacing cards.
#pragma once

#include "server/club/people/player_turn.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct Cards {
  Answer<request::Card> serve(const Asker& asker, const request::Card& asked) const;
  Answer<admin::Cards> serve(const Asker& asker, const admin::Cards& asked) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  referee::Reception& reception;
  Errands& errands;
  const PlayerChanges& player_changes;
};

}  // namespace battisi::club
