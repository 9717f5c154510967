// The Guru as an entrant of an event: "guru:LEVEL[,nodes=N]".
#pragma once

#include "battisi/engine/expected.hpp"
#include "server/records/event_records.hpp"

namespace battisi::records {

// In any case of letters.
bool names_the_guru(std::string_view text);
// Of a text that names it. The caller checks that there is such a level.
Expected<EntrantRecord> parse_guru_entry(std::string_view text);

}  // namespace battisi::records
