// People, organisers, ratings and events. Like the referee, whose parts it is built on, it does no
// I/O and reads no clock.
#pragma once

#include "server/referee/club_desk.hpp"

namespace battisi::club {

// For the Referee's constructor.
std::unique_ptr<referee::ClubDesk> open_club(referee::Parts& referee,
                                             const records::Restored& restored);

// For welcome.server.features.
inline constexpr auto features =
    words("people", "organiser", "review", "ratings", "events", "cards", "export");

}  // namespace battisi::club
