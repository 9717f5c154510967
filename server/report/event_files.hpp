// An event for a notice board, a spreadsheet or a program.
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::report {

// The standings and the crosstable as one HTML page, with nothing outside it.
std::string event_page(const EventReport& report);

// RFC 4180. A row for each entrant, with their standing and then three columns for each round.
std::string event_csv(const EventReport& report);

// One line each, without its end. A report adds `standings` and `pairings`.
std::string event_json(const protocol::EventState& event);
std::string report_json(const EventReport& report);

}  // namespace battisi::report
