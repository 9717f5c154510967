// The standings and the pairings of an event, as they are shown.
#pragma once

#include "server/scoring/boards.hpp"

namespace battisi::scoring {

// The keys of a Standing that decide between equal points, in order.
std::vector<std::string> tie_breaks_of(const records::EventHeader& header);

// Best first. Those who share a rank are by points, and then in the order of entering.
std::vector<protocol::Standing> standings_of(const EventRecord& event);

protocol::Pairing shown_pairing(const EventRecord& event, const PairingRecord& pairing);

}  // namespace battisi::scoring
