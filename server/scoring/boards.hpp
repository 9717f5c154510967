// An event's pairings, taken a board at a time.
#pragma once

#include <span>

#include "server/records/event_records.hpp"

namespace battisi::scoring {

using records::EntrantId;
using records::EntrantRecord;
using records::EventFormat;
using records::EventRecord;
using records::PairingRecord;

// On a phone or a real board. A forfeit or a bye has not.
inline bool has_begun(const PairingRecord& game) { return game.game || game.was_played(); }

// By someone who had left.
inline bool is_forfeit(const PairingRecord& game) {
  return game.outcome && game.outcome->unplayed == records::Unplayed::forfeit;
}

// The games of two entrants in one round, or a bye. It lasts until the event changes.
struct Board {
  std::span<const PairingRecord> games;  // At least one.

  int round() const { return games.front().place.round; }
  int number() const { return games.front().place.board; }
  bool is_bye() const { return !games.front().blue; }
  bool seats(const EntrantId& entrant) const { return games.front().seats(entrant); }
  std::vector<EntrantId> entrants() const;

  // The first without an outcome. Null if all have one.
  const PairingRecord* next_game() const;
  bool is_untouched() const;  // No game has begun, or has an outcome.
  bool is_a_meeting() const;  // Some game was played.
  int halves_of(const EntrantId& entrant) const;
  int beads_of(const EntrantId& entrant) const;
};

Board board_of(const EventRecord& event, const PairingRecord& game);
// Of these rounds, both included.
std::vector<Board> boards_of(const EventRecord& event, int first_round, int last_round);
inline std::vector<Board> boards_of(const EventRecord& event, int round) {
  return boards_of(event, round, round);
}
inline std::vector<Board> all_boards(const EventRecord& event) {
  return boards_of(event, 1, event.round());
}
// Those that may be open: a correction can give a knockout's earlier rounds a game to play.
std::vector<Board> latest_boards(const EventRecord& event);

// Whether anyone has scored in it, other than by a bye or a leaver's forfeit.
bool was_round_played(const EventRecord& event, int round);
// Whether the event was finished in this round before anyone had, with a game unplayed or called
// off. Its byes and forfeits are kept, and count again if a game is scored or the event goes on.
bool was_round_given_up(const EventRecord& event, int round);

// Who are to meet. The first has Red in the first game, and without a second has a bye.
struct Meeting {
  EntrantId red;
  std::optional<EntrantId> blue;
};

std::vector<PairingRecord> games_of(const Meeting& meeting, int round, int board, int games);
// On boards from 1.
std::vector<PairingRecord> games_of(const std::vector<Meeting>& meetings, int round, int games);

}  // namespace battisi::scoring
