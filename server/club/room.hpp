// What organisers do for the whole room: the door, the PIN, announcements and seasons.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/ratings/ratings.hpp"
#include "server/referee/news/broadcasts.hpp"
#include "server/referee/sessions/pin_guard.hpp"

namespace battisi::club {

struct Room {
  Answer<admin::Door> serve(const Asker& asker, const admin::Door& door) const;
  Answer<admin::Pin> serve(const Asker& asker, const admin::Pin& pin) const;
  Answer<request::CheckPin> serve(const Asker& asker, const request::CheckPin& asked) const;
  Answer<admin::Announce> serve(const Asker& asker, const admin::Announce& announce) const;
  Answer<admin::Season> serve(const Asker& asker, const admin::Season& season) const;

  referee::Context& context;
  referee::PinGuard& pin_guard;
  referee::Broadcasts& broadcasts;
  Errands& errands;
  const Ratings& ratings;
};

}  // namespace battisi::club
