// A round robin: everyone meets everyone, those who have left too, who forfeit.
#pragma once

#include "server/scoring/boards.hpp"

namespace battisi::scoring {

// By boards. Whoever rests is left out. Empty once all have met.
std::vector<Meeting> round_robin_round(const EventRecord& event);

// The fewest rounds that it can still take.
int round_robin_rounds_left(const EventRecord& event);

}  // namespace battisi::scoring
