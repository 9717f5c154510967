#include "server/scoring/boards.hpp"

#include <algorithm>

namespace battisi::scoring {

std::vector<EntrantId> Board::entrants() const {
  if (is_bye()) return {games.front().red};
  return {games.front().red, *games.front().blue};
}

const PairingRecord* Board::next_game() const {
  for (const PairingRecord& game : games) {
    if (!game.outcome) return &game;
  }
  return nullptr;
}

bool Board::is_untouched() const { return std::ranges::all_of(games, &PairingRecord::is_waiting); }

bool Board::is_a_meeting() const { return std::ranges::any_of(games, &PairingRecord::was_played); }

int Board::halves_of(const EntrantId& entrant) const {
  int halves = 0;
  for (const PairingRecord& game : games)
    halves += game.outcome ? game.outcome->score[game.side_of(entrant)].halves : 0;
  return halves;
}

int Board::beads_of(const EntrantId& entrant) const {
  int beads = 0;
  for (const PairingRecord& game : games) {
    if (game.outcome) beads += game.red == entrant ? game.outcome->beads : -game.outcome->beads;
  }
  return beads;
}

Board board_of(const EventRecord& event, const PairingRecord& game) {
  const auto seat = [](const PairingRecord& each) {
    return std::pair{each.place.round, each.place.board};
  };
  return {std::ranges::equal_range(event.pairings, seat(game), {}, seat)};
}

std::vector<Board> boards_of(const EventRecord& event, int first_round, int last_round) {
  std::vector<Board> boards;
  auto first = std::ranges::lower_bound(event.pairings, records::Slot{first_round, 0, 0}, {},
                                        &PairingRecord::place);
  while (first != event.pairings.end() && first->place.round <= last_round) {
    auto end = first;
    while (end != event.pairings.end() && end->place.is_at_board_of(first->place)) ++end;
    boards.push_back({{first, end}});
    first = end;
  }
  return boards;
}

std::vector<Board> latest_boards(const EventRecord& event) {
  return event.header.format == EventFormat::knockout ? all_boards(event)
                                                      : boards_of(event, event.round());
}

bool was_round_played(const EventRecord& event, int round) {
  const auto round_of = [](const PairingRecord& game) { return game.place.round; };
  return std::ranges::any_of(std::ranges::equal_range(event.pairings, round, {}, round_of),
                             [](const PairingRecord& game) {
                               return game.blue && game.outcome && !is_forfeit(game) &&
                                      game.outcome->score != records::Score{};
                             });
}

bool was_round_given_up(const EventRecord& event, int round) {
  if (!event.header.finished || !event.header.caps_unplayed_wins || round != event.round() ||
      was_round_played(event, round))
    return false;
  const auto was_dropped = [](const PairingRecord& game) {
    return !game.outcome || (game.was_played() && game.outcome->score == records::Score{});
  };
  return std::ranges::any_of(boards_of(event, round), [&](const Board& board) {
    return std::ranges::any_of(board.games, was_dropped);
  });
}

std::vector<PairingRecord> games_of(const Meeting& meeting, int round, int board, int games) {
  if (!meeting.blue)
    return {{{round, board}, meeting.red, {}, {}, records::Outcome{.score = {{2 * games}, {}}}}};
  std::vector<PairingRecord> pairings;
  for (int number = 1; number <= games; ++number) {
    pairings.push_back({{round, board, number}, meeting.red, meeting.blue});
    if (number % 2 == 0) pairings.back().red.swap(*pairings.back().blue);
  }
  return pairings;
}

std::vector<PairingRecord> games_of(const std::vector<Meeting>& meetings, int round, int games) {
  std::vector<PairingRecord> pairings;
  int board = 0;
  for (const Meeting& meeting : meetings) {
    for (PairingRecord& game : games_of(meeting, round, ++board, games))
      pairings.push_back(std::move(game));
  }
  return pairings;
}

}  // namespace battisi::scoring
