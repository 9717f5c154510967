// An event's result for a spreadsheet (RFC 4180).
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::report {

// A heading, and a row for each entrant with their standing and then three columns for each round.
std::string event_csv(const EventReport& report);

}  // namespace battisi::report
