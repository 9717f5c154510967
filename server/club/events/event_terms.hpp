// From an organiser's request to the terms of an event, and to its Guru entrants. These may refuse.
#pragma once

#include "server/club/task.hpp"
#include "server/referee/games/new_games.hpp"

namespace battisi::club {

// Without its id.
records::EventHeader header_from(const admin::CreateEvent& asked, const referee::Context& context);

std::optional<protocol::Error> check_name(const records::EventHeader& header);
std::optional<protocol::Error> check_rounds(const records::EventHeader& header);

// From "guru:easy" or "guru:easy,nodes=1000".
records::EntrantRecord guru_entrant(std::string_view text, const referee::NewGames& new_games);

}  // namespace battisi::club
