// The standings and the pairings of an event, as they are shown.
#pragma once

#include "server/scoring/boards.hpp"

namespace battisi::scoring {

// Best first. Those who share a rank are by points, and then in the order of entering.
std::vector<protocol::Standing> standings_of(const EventRecord& event);

protocol::Pairing shown_pairing(const PairingRecord& pairing);

}  // namespace battisi::scoring
