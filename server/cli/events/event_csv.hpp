// An event's result for a spreadsheet (RFC 4180).
#pragma once

#include "server/terminal/event_report.hpp"

namespace battisi::cli {

// A heading, and a row for each entrant with their standing and then three columns for each round.
std::string event_csv(const terminal::EventReport& report);

}  // namespace battisi::cli
