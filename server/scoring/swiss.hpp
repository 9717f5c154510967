// A Swiss round: the best of all pairings, by the rules in docs/events.md.
#pragma once

#include "server/scoring/boards.hpp"

namespace battisi::scoring {

// By boards, with a bye last. Empty if everyone cannot be paired without meeting someone twice.
std::vector<Meeting> swiss_round(const EventRecord& event);

// Those who have just been no-shows for the second round running.
std::vector<EntrantId> absent_twice(const EventRecord& event);

}  // namespace battisi::scoring
