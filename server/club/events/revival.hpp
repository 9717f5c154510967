// A finished event runs again when a result of its last round is taken back, or a round is added.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/events/live_events.hpp"

namespace battisi::club {

// Those of its entrants who have been banned or deleted.
Task<std::set<records::EntrantId>> barred_entrants(const Asker& asker,
                                                   const records::EventRecord& event);

// Adds what makes a finished event run again, without the barred. It refuses if too many run.
void add_revival(const LiveEvents& events, const records::EventRecord& event,
                 const std::set<records::EntrantId>& barred, records::EventChange& change);

// Before a correction, so that a knockout's true winner can take a seat that was forfeited. The
// next catching up finishes it again if nothing is left to play.
Task<> revive_for_correction(const LiveEvents& events, const Asker& asker, const Errand& errand,
                             const records::EventRecord& event, const records::PairingRecord& game);

}  // namespace battisi::club
