// From an organiser's request to the terms of an event, and to its Guru entrants.
#pragma once

#include "server/club/terms.hpp"

namespace battisi::club {

// Without its id.
Expected<EventHeader, Error> header_from(const admin::CreateEvent& asked, const Context& context);

// Whether the text is such as "guru:easy", in any case.
bool names_the_guru(std::string_view text);
// From "guru:easy" or "guru:easy,nodes=1000".
Expected<EntrantRecord, Error> guru_entrant(std::string_view text, const NewGames& new_games);

}  // namespace battisi::club
