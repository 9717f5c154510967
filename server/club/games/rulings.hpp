// What an organiser's word does to a match. These decide, or refuse; they change nothing.
#pragma once

#include "server/club/task.hpp"
#include "server/referee/match/match.hpp"

namespace battisi::club {

// `by` is none for the operator.
records::GameRecord with_result(const referee::Match& match, protocol::Verdict verdict,
                                const std::optional<records::NamedPlayer>& by, Instant now);
records::GameRecord with_pause(const referee::Match& match, Instant now);
records::GameRecord without_pause(const referee::Match& match);
records::GameRecord with_added_time(const referee::Match& match, Side side, Millis time,
                                    Instant now);

// In a knockout, who plays a later game follows from this one.
void check_may_score(const records::EventRecord& event, const records::PairingRecord& game);

// The result of an unfinished game that the player must leave.
protocol::Verdict verdict_against(const referee::Match& match, PlayerId player);

}  // namespace battisi::club
