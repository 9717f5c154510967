// Events as the database has them, whether or not a daemon runs.
#pragma once

#include <iosfwd>

#include "server/report/event_report.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::cli {

using report::EventReport;

// Newest first.
std::vector<protocol::EventState> stored_events(store::Database& database);

// As of one moment. Throws unless that is an event's id, or a name that only one has.
EventReport read_report(store::Database& database, std::string_view id_or_name);

struct GamesLeftOut {
  std::int64_t gone = 0;             // Expired or deleted.
  std::vector<std::string> damaged;  // What is wrong with each.
};

// Its games as text records, by round and board.
GamesLeftOut write_games(store::Database& database, const EventReport& report, std::ostream& out);

}  // namespace battisi::cli
