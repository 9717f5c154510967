// What the standings show beside rank, name and points, wherever they are shown.
#pragma once

#include <functional>

#include "server/report/event_report.hpp"

namespace battisi::report {

// "2.5"
std::string points_text(protocol::Points points);
std::string points_text(protocol::FinePoints points);

struct Column {
  std::string_view heading;
  std::string_view meaning;  // Of a tie-break.
  std::function<std::string(const protocol::Standing&)> cell;
};

// The tie-breaks in the order in which they decide, and then Elo if the report has it.
std::vector<Column> columns_of(const EventReport& report);

}  // namespace battisi::report
