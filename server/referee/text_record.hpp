// A stored game as a text record, with what is known about it in the tags.
#pragma once

#include "battisi/engine/record.hpp"
#include "server/referee/records.hpp"

namespace battisi::referee {

// `game` is the replay of `record`.
Record text_record(const GameRecord& record, Game game);

}  // namespace battisi::referee
