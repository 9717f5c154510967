// How far an event has come, and what follows from that.
#pragma once

#include "server/scoring/boards.hpp"

namespace battisi::scoring {

inline constexpr int max_games_of_event = 20000;

// What the results and the leavers have made due: forfeits, withdrawals, a knockout's tie-breaks,
// or the end. Apply it, and ask again until it is empty.
records::EventChange due_change(const EventRecord& event);

records::EventChange ending_of(const EventRecord& event);

// The latest round's wins by forfeit of someone who now leaves too, as losses for both. So it does
// not matter which of two left first.
std::vector<PairingRecord> forfeits_lost_by_leaving(const EventRecord& event, const EntrantId& id);

// The first game without an outcome, or null.
const PairingRecord* first_open_game(const EventRecord& event);

// Of an event with nothing due and no open game, whose entrants have seeds. It may take long.
// Empty if no pairing is left.
std::vector<PairingRecord> next_round(const EventRecord& event);

// Of a round robin, and the most of a Swiss.
int rounds_to_meet_all(int entrants);
// If it began with so many, two at least. A Swiss that has not chosen gets enough for a clear
// winner.
int planned_rounds(const records::EventHeader& header, int entrants);
// Likewise, without a knockout's tie-breaks.
int planned_games(const records::EventHeader& header, int entrants);
// Under the limits on entrants and on games.
int most_entrants(const records::EventHeader& header);

// What game of a board starts from where, and under which rules.
std::optional<Position> opening_of(const EventRecord& event, const PairingRecord& game);
Rules rules_of(const EventRecord& event, const PairingRecord& game);

// Whether two entrants cannot be one person.
bool share_a_round(const EventRecord& event, const EntrantId& one, const EntrantId& another);

protocol::EventStatus status_of(const records::EventHeader& header, int round);
// Without an edition.
protocol::EventState state_of(const EventRecord& event);
protocol::EventState state_of(const records::EventBrief& brief);

}  // namespace battisi::scoring
