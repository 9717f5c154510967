// Events and their games as the database has them, whether or not a daemon runs.
#pragma once

#include <iosfwd>

#include "battisi/protocol/exports.hpp"
#include "server/records/records.hpp"
#include "server/report/event_report.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::downloads {

using protocol::GameFormat;
using report::EventReport;

// Newest first.
std::vector<protocol::EventState> stored_events(store::Database& database);

// As of one moment. It takes an event's id, or a name that only one has.
Expected<EventReport, protocol::Error> find_report(store::Database& database,
                                                   std::string_view id_or_name);
// The same, but it throws.
EventReport read_report(store::Database& database, std::string_view id_or_name);

struct GamesLeftOut {
  std::vector<records::GameId> gone;  // Expired or deleted.
  std::vector<std::string> damaged;   // What is wrong with each.
};

// Where these give nothing for a game that they should have, `left_out` says why.
std::optional<records::GameRecord> stored_game(store::Database& database, const records::GameId& id,
                                               GamesLeftOut& left_out);
// Nothing until it has a move or a result.
std::optional<records::GameRecord> played_game(store::Database& database,
                                               const protocol::Pairing& pairing,
                                               GamesLeftOut& left_out);

// By round and board.
GamesLeftOut write_event_games(store::Database& database, const EventReport& report,
                               GameFormat format, std::ostream& out);

}  // namespace battisi::downloads
