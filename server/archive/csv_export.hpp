// Games as rows for a spreadsheet (RFC 4180), without their line ends.
#pragma once

#include <string>

#include "server/records/records.hpp"

namespace battisi::archive {

std::string csv_header();
// `played` is its replay.
std::string csv_row(const records::GameRecord& record, const Game& played);

// With an apostrophe before whatever a spreadsheet would take for a formula, a number or a date.
std::string spreadsheet_text(std::string_view name);
std::string quoted_if_needed(std::string_view text);

}  // namespace battisi::archive
