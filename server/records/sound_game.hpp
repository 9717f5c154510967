// Whether a stored game can be believed.
#pragma once

#include "server/records/records.hpp"

namespace battisi::records {

// Its replay, or else its `damage_of`.
Expected<Game> sound_game(const GameRecord& record);

}  // namespace battisi::records
