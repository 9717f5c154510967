// A contest as its server's database has it, whether or not that runs.
#pragma once

#include <functional>

#include "ai/tally.hpp"
#include "server/downloads/stored_events.hpp"
#include "server/records/event_records.hpp"

namespace battisi::cli {

using records::EventRecord;

// Each has the same entrants, or copies of them, in the same order; or none yet.
std::vector<EventRecord> stored_legs(store::Database& database);
EventRecord stored_leg(store::Database& database, records::EventId id);

// As one event between the first leg's entrants, in which each board has the games of every leg.
EventRecord joined(const std::vector<EventRecord>& legs);

// By the order of entering.
std::size_t number_of_entrant(const EventRecord& event, const records::EntrantId& id);

struct ContestGame {
  const records::PairingRecord& pairing;
  records::GameRecord record;  // Its players are the pairing's, and not their copies.
  Game game;
};

// The games of one board from one opening: two, or fewer. Each has a move or a result.
using OpeningGames = std::vector<ContestGame>;
downloads::GamesLeftOut for_each_opening(store::Database& database, const EventRecord& event,
                                         const std::function<void(const OpeningGames&)>& visit);

// Those that were won or drawn, as that entrant saw them.
std::vector<ai::ScoredGame> scored_for(const records::EntrantId& entrant,
                                       const OpeningGames& games);

}  // namespace battisi::cli
