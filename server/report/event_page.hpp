// An event's result, to print or to put on a notice board.
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::report {

// The standings and the crosstable as one HTML page, with nothing outside it.
std::string event_page(const EventReport& report);

}  // namespace battisi::report
