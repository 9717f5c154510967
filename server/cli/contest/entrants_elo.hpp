// The strength of an event's entrants, from its games alone.
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::cli {

// Their mean is 0, and each interval is of 95%. Everyone gets one imagined draw with an average
// opponent, so that a clean sweep has a finite rating.
std::map<std::string, report::Elo> elo_of_entrants(const report::EventReport& report);

}  // namespace battisi::cli
