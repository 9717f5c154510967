// A box with no shell: setting it up from the first phone, and what organisers do to it.
#pragma once

#include "server/club/errands.hpp"
#include "server/referee/computations.hpp"
#include "server/referee/sessions/pin_guard.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct BoxActions {
  Answer<admin::Box> serve(const Asker& asker, const admin::Box& box) const;
  Answer<admin::ChangeBox> serve(const Asker& asker, const admin::ChangeBox& change) const;

  // For a hello with the card's secret. It gives the token of an organiser with that name, who is
  // new unless there was one, and has the welcome show a new key.
  Task<std::string> set_up(const Asker& asker, const request::Hello& hello) const;

  const referee::Context& context;
  referee::Computations& computations;
  referee::Reception& reception;
  referee::PinGuard& pin_guard;
  Errands& errands;
};

}  // namespace battisi::club
