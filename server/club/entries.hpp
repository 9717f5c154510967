// Who is in an event. These decide; they change nothing.
#pragma once

#include "server/club/terms.hpp"

namespace battisi::club {

using EventChanged = Expected<EventChange, Error>;

EntrantRecord entrant_for(const PlayerRecord& player);

// Empty if all are in already. Players who enter by themselves may not be late, or removed.
EventChanged with_entrants(const EventRecord& event, const std::vector<EntrantRecord>& entrants,
                           bool is_by_organiser);
// `how` is `left` or `removed`. From an open event they are dropped.
EventChanged without_entrant(const EventRecord& event, const EntrantId& id, Membership how);

// For an event that has both. It goes with the Reseating, which makes one entrant of them.
EventChanged with_merger(const EventRecord& event, PlayerId from, PlayerId into);

Error is_finished(const EventRecord& event);

}  // namespace battisi::club
