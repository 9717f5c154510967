// A knockout. The winners of boards 1 and 2 meet on board 1 of the next round, and so on.
#pragma once

#include "server/scoring/boards.hpp"

namespace battisi::scoring {

// By boards, from a round whose boards all have a winner. Empty after the final.
std::vector<Meeting> knockout_round(const EventRecord& event);
int knockout_rounds(const EventRecord& event);

bool is_tie_break(const EventRecord& event, const PairingRecord& game);
// None while it has a game to play.
std::optional<EntrantId> winner_of(const EventRecord& event, const Board& board);

// Adds and drops tie-breaks, and gives a seat to whom a correction has made the winner.
void mend_bracket(const EventRecord& event, records::EventChange& change);

// Whether either of its players has a later game that has begun, or has an outcome.
bool has_next_game_begun(const EventRecord& event, const PairingRecord& game);

// The bye that a latecomer would take the free seat of: the lowest seed's, in the first round.
std::optional<Board> free_bye(const EventRecord& event);

}  // namespace battisi::scoring
