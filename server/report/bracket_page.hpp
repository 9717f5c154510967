// A knockout's part of its page.
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::report {

// Up to the final, with room for the rounds to come. Empty for any other event.
std::string bracket_html(const EventReport& report);

}  // namespace battisi::report
