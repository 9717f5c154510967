// A knockout. The winners of boards 1 and 2 meet on board 1 of the next round, and so on. If only
// one of the two has a winner, that board is a bye; if neither has, the round lacks its number.
#pragma once

#include "server/scoring/boards.hpp"

namespace battisi::scoring {

// After a round whose boards are all decided. Empty after the final, or if nobody went through.
std::vector<PairingRecord> knockout_round(const EventRecord& event);
int knockout_rounds(const EventRecord& event);
// The places in that round, so 2 in the final. None in another format, or before the first.
std::optional<int> round_of(const EventRecord& event, int round);

bool is_tie_break(const EventRecord& event, const PairingRecord& game);

// `forfeit` is also for a no-show.
enum class Decider : std::uint8_t { score, tie_break, beads, seed, bye, forfeit, nobody };
constexpr auto names_of(Decider) {
  return words("score", "tie_break", "beads", "seed", "bye", "forfeit", "nobody");
}

// Who goes through from a board, and why.
struct Decision {
  std::optional<EntrantId> winner;
  Decider by = Decider::nobody;

  bool operator==(const Decision&) const = default;
};

// None while it has a game to play.
std::optional<Decision> decision_of(const EventRecord& event, const Board& board);

// Adds and drops tie-breaks, and makes each board that has not begun what the results before it
// now make it. Ask again until it adds nothing.
void mend_bracket(const EventRecord& event, records::EventChange& change);

// Whether a game that depends on this one has begun: later at its board, or on the way from there
// to the final. A forfeit or a bye counts only if an organiser has ended the event.
bool has_next_game_begun(const EventRecord& event, const PairingRecord& game);
// Whether only forfeits and byes took it from this game to its end. Ask if none has begun.
bool must_run_again_to_correct(const EventRecord& event, const PairingRecord& game);

// The bye that a latecomer would take the free seat of: the lowest seed's, in the first round.
std::optional<Board> free_bye(const EventRecord& event);

}  // namespace battisi::scoring
