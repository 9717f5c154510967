// What time and absence do to a match, with nobody asking.
#pragma once

#include "server/referee/match/match.hpp"

namespace battisi::referee {

inline constexpr Millis longest_untimed_turn = std::chrono::minutes{10};

// For the host of a patient table, and for the first move of a patient game or one played alone.
inline constexpr Millis patient_wait = std::chrono::minutes{30};

inline constexpr int windows_before_abort = 10;
inline constexpr int windows_before_patient_claim = 5;

// The change that is due: a flag, the end of a reconnect window, or the end of a pause.
std::optional<GameRecord> overdue_change(const Match& match, Instant now);

// When overdue_change will have something to say, if nothing else happens first.
std::optional<Instant> next_timeout(const Match& match);

// Nothing if `side` has no claim in sight.
std::optional<Millis> time_to_claim(const Match& match, Side side, Instant now);

// Nothing unless `side` is alone in a pause that cannot be claimed.
std::optional<Millis> time_to_abort(const Match& match, Side side, Instant now);

// When an absent player is missed, unless their hello is being looked up.
std::optional<Instant> end_of_window(const Match& match, Side side);

// What is left of an absent player's window, while that can decide something.
std::optional<Millis> window_left(const Match& match, Side side, Instant now);

}  // namespace battisi::referee
