// What `--json` prints of events: one line each, without its end.
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::report {

std::string event_json(const protocol::EventState& event);

// The same with `standings` and `pairings`. An entrant with an Elo has `elo`, `elo_low` and
// `elo_high` in their standing.
std::string report_json(const EventReport& report);

}  // namespace battisi::report
