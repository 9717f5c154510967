// Who is an organiser, and the key that makes one.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/people/directory.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct Roles {
  Answer<request::Organise> serve(const Asker& asker, const request::Organise& asked) const;
  Answer<admin::Grant> serve(const Asker& asker, const admin::Grant& grant) const;
  Answer<admin::Revoke> serve(const Asker& asker, const admin::Revoke& revoke) const;
  Answer<admin::Key> serve(const Asker& asker, const admin::Key& key) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  referee::Reception& reception;
  referee::PinGuard& pin_guard;
  Errands& errands;
  const Directory& directory;
};

}  // namespace battisi::club
