// An event for a notice board, a spreadsheet or a program.
#pragma once

#include <functional>

#include "server/report/event_report.hpp"

namespace battisi::report {

// What a contest adds to the page.
struct PageAdditions {
  std::string style;
  std::string html;  // Below the tables.
  std::string script;
  // Wraps the HTML of a result in the crosstable. The entrants are rows of the standings.
  std::function<std::string(std::size_t entrant, std::size_t opponent, const std::string&)> result;
};

// The standings, any bracket and the crosstable as one HTML page, with nothing outside it.
std::string event_page(const EventReport& report, const PageAdditions& additions = {});
// Likewise a round's games, with room to write their results.
std::string pairings_page(const EventReport& report, int round);

// RFC 4180. A row for each entrant, with their standing and then three columns for each round.
std::string event_csv(const EventReport& report);

// One line each, without its end. A report adds `standings` and `pairings`.
std::string event_json(const protocol::EventState& event);
std::string report_json(const EventReport& report);

}  // namespace battisi::report
