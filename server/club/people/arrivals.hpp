// The ways in without a token: a card, a code, and a phone's cookie.
#pragma once

#include "server/club/people/player_turn.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct Arrivals {
  Answer<request::Phone> serve(const Asker& asker, const request::Phone& asked) const;

  // Each gives the token that it stands for.
  Task<std::string> use_code(const Asker& asker, const std::string& typed) const;
  Task<std::string> use_cookie(const Asker& asker, const std::string& player) const;

  const referee::Context& context;
  referee::Reception& reception;
  referee::PinGuard& pin_guard;
  Errands& errands;
  const PlayerChanges& player_changes;
};

}  // namespace battisi::club
