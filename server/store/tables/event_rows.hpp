// Events to and from the tables `events`, `entrants` and `pairings`.
#pragma once

#include "server/records/event_records.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

void change_event(Database& database, const records::EventChange& change);
void score_event_game(Database& database, const records::EventGameResult& result);
void merge_entrants(Database& database, records::PlayerId from, records::PlayerId into);

// For games in play that ended or were lost while no referee ran. One that came to nothing is to
// be played again.
void settle_event_games(Database& database);

// These also read a database from before events, which has none.
std::optional<records::EventRecord> find_event(Database& database, records::EventId id);
records::FoundEventBriefs list_events(Database& database, const records::EventListQuery& query);
std::optional<records::EventId> unfinished_event_of(Database& database, records::PlayerId player);
std::optional<records::EventId> unfinished_event_of(Database& database,
                                                    const records::GameId& game);

// Each throws if one of these rows is garbled.
void read_event_rows(Database& database, RowIds::Range range);
void read_entrant_rows(Database& database, RowIds::Range range);
void read_pairing_rows(Database& database, RowIds::Range range);

std::vector<records::EventId> unfinished_events(Database& database);
records::FoundEvents shared_events(Database& database, const records::SharedEventsQuery& query);

}  // namespace battisi::store
