// What organisers do for players without a phone, with a wrong name, or with a new phone.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/people/directory.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

struct Enrolment {
  Answer<admin::Add> serve(const Asker& asker, const admin::Add& add) const;
  Answer<admin::Rename> serve(const Asker& asker, const admin::Rename& rename) const;
  Answer<admin::FreeName> serve(const Asker& asker, const admin::FreeName& asked) const;
  Answer<admin::Code> serve(const Asker& asker, const admin::Code& code) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  referee::Reception& reception;
  Errands& errands;
  const Directory& directory;
};

// It is for the caller to save.
records::PlayerRecord added_player(referee::Reception& reception, std::string name);

// The names that `player` has had, and then `more`: the newest few, once each, without `present`.
std::vector<std::string> former_names(const records::FoundPlayer& player,
                                      const std::string& present,
                                      const std::vector<std::string>& more = {});

}  // namespace battisi::club
