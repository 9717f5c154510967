// An event's result, to print or to put on a notice board.
#pragma once

#include "server/terminal/event_report.hpp"

namespace battisi::cli {

// The standings and the crosstable as one HTML page, with nothing outside it.
std::string event_page(const terminal::EventReport& report);

}  // namespace battisi::cli
