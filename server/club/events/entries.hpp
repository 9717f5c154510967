// Who is in an event. These decide; they change nothing.
#pragma once

#include "battisi/engine/expected.hpp"
#include "server/club/terms.hpp"

namespace battisi::club {

using EventChanged = Expected<records::EventChange, Error>;

records::EntrantRecord entrant_for(const records::PlayerRecord& player);

// Each is empty if all are in already. Whoever enters by themselves may not be late, or taken out,
// and their address has a share.
EventChanged with_entrants(const records::EventRecord& event,
                           const std::vector<records::EntrantRecord>& entrants);
EventChanged with_own_entry(const records::EventRecord& event, const records::PlayerRecord& player,
                            const std::string& address);
// `how` is `left` or `removed`. From an open event they are dropped.
EventChanged without_entrant(const records::EventRecord& event, const records::EntrantId& id,
                             records::Membership how);

// For an event that has both. It goes with the Reseating, which makes one entrant of them.
EventChanged with_merger(const records::EventRecord& event, PlayerId from, PlayerId into);

std::optional<Error> check_unfinished(const records::EventRecord& event);

}  // namespace battisi::club
