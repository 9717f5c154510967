// What an organiser's word does to a match. These decide; they change nothing.
#pragma once

#include "server/club/terms.hpp"

namespace battisi::club {

using Revised = Expected<GameRecord, Error>;

// `by` is none for the operator.
Revised with_result(const Match& match, protocol::Verdict verdict,
                    const std::optional<NamedPlayer>& by, Instant now);
Revised with_pause(const Match& match, Instant now);
Revised without_pause(const Match& match);
Revised with_added_time(const Match& match, Side side, Millis time, Instant now);

// In a knockout, who plays a later game follows from this one.
std::optional<Error> check_may_score(const EventRecord& event, const PairingRecord& game);

// The result of an unfinished game that the player must leave.
protocol::Verdict verdict_against(const Match& match, PlayerId player);

}  // namespace battisi::club
