// What an event's pages are made of. Each of these gives HTML.
#pragma once

#include <string>
#include <vector>

#include "server/report/event_report.hpp"

namespace battisi::report {

using PageRow = std::vector<std::string>;  // Of HTML.

// "2.5" becomes "2½".
std::string with_fraction(const std::string& decimal);
// Dots, before there are any.
std::string points_html(std::optional<protocol::Points> points);
// Isolated, so that a name from right to left leaves its neighbours in order.
std::string name_html(const EntrantNames& names, const std::string& entrant);

// The second column has the names.
std::string table_html(std::string_view kind, const PageRow& headings,
                       const std::vector<PageRow>& rows);
std::string note_html(std::string_view note);

}  // namespace battisi::report
