// Who is an organiser, the key that makes one, and which of their tokens carries the role.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/people/directory.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct Roles {
  Answer<request::Organise> serve(const Asker& asker, const request::Organise& asked) const;
  Answer<request::StepDown> serve(const Asker& asker, const request::StepDown& asked) const;
  Answer<admin::Grant> serve(const Asker& asker, const admin::Grant& grant) const;
  Answer<admin::Revoke> serve(const Asker& asker, const admin::Revoke& revoke) const;
  Answer<admin::Key> serve(const Asker& asker, const admin::Key& key) const;

  // For a hello. It gives the organiser's own token.
  Task<std::string> use_key(const Asker& asker, const request::Hello& hello) const;
  // Likewise. If the token carries the role, it becomes plain.
  Task<> step_down(const Asker& asker, std::string token) const;
  Task<> make_plain(Asker asker, std::string token) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  referee::Reception& reception;
  referee::PinGuard& pin_guard;
  Errands& errands;
  const Directory& directory;
};

}  // namespace battisi::club
