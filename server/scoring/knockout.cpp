#include "server/scoring/knockout.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace battisi::scoring {
namespace {

int seed_of(const EventRecord& event, const EntrantId& entrant) {
  return event.find_entrant(entrant)->seed;
}

// Red goes to whoever has had less of it, and else to the better seed in every other round.
Meeting knockout_meeting(const EventRecord& event, const EntrantId& one, const EntrantId& another,
                         int round) {
  const auto claim = [&](const EntrantId& id) {
    return std::pair{surplus_of_red(event, id), seed_of(event, id) * (round % 2 == 1 ? 1 : -1)};
  };
  return claim(one) <= claim(another) ? Meeting{one, another} : Meeting{another, one};
}

// Such as 1 v 8, 4 v 5, 2 v 7 and 3 v 6, so that the best meet last.
std::vector<Meeting> first_knockout_round(const EventRecord& event) {
  std::vector<const EntrantRecord*> by_seed(std::bit_ceil(event.entrants.size()));
  for (const EntrantRecord& entrant : event.entrants)
    by_seed.at(static_cast<std::size_t>(entrant.seed - 1)) = &entrant;
  std::vector<std::size_t> order{0};
  while (order.size() < by_seed.size()) {
    std::vector<std::size_t> doubled;
    for (const std::size_t seed : order)
      doubled.insert(doubled.end(), {seed, 2 * order.size() - 1 - seed});
    order = std::move(doubled);
  }
  std::vector<Meeting> meetings;
  for (std::size_t seat = 0; seat + 1 < order.size(); seat += 2) {
    meetings.push_back({by_seed[order[seat]]->id});
    if (const EntrantRecord* lower = by_seed[order[seat + 1]]) meetings.back().blue = lower->id;
  }
  return meetings;
}

// By the board of the next round that they go to.
std::map<int, std::vector<EntrantId>> winners_in(const EventRecord& event, int round) {
  std::map<int, std::vector<EntrantId>> winners;
  for (const Board& board : boards_of(event, round)) {
    if (auto winner = winner_of(event, board))
      winners[(board.number() + 1) / 2].push_back(*std::move(winner));
  }
  return winners;
}

bool has_tie_break(const EventRecord& event, const Board& board) {
  return is_tie_break(event, board.games.back());
}

// In its ordinary games, all of which have an outcome.
bool is_tied(const EventRecord& event, const Board& board) {
  if (board.is_bye()) return false;
  const Board ordinary{
      board.games.first(board.games.size() - (has_tie_break(event, board) ? 1 : 0))};
  const std::vector<EntrantId> seated = board.entrants();
  return !ordinary.games.empty() && ordinary.next_game() == nullptr &&
         ordinary.halves_of(seated[0]) == ordinary.halves_of(seated[1]);
}

}  // namespace

std::vector<Meeting> knockout_round(const EventRecord& event) {
  const int round = event.round();
  if (round == 0) return first_knockout_round(event);
  if (round >= knockout_rounds(event)) return {};
  std::vector<Meeting> meetings;
  for (const auto& [board, winners] : winners_in(event, round)) {
    meetings.push_back(winners.size() == 1
                           ? Meeting{winners[0]}
                           : knockout_meeting(event, winners[0], winners[1], round + 1));
  }
  return meetings;
}

// A latecomer fills a bye, so the bracket stays the size that it was.
int knockout_rounds(const EventRecord& event) {
  const std::size_t boards =
      event.round() == 0 ? (event.entrants.size() + 1) / 2 : boards_of(event, 1).size();
  return static_cast<int>(std::bit_width(std::bit_ceil(boards)));
}

bool is_tie_break(const EventRecord& event, const PairingRecord& game) {
  return game.place.number > event.header.games;
}

std::optional<EntrantId> winner_of(const EventRecord& event, const Board& board) {
  if (board.is_bye()) return board.games.front().red;
  const bool needs_tie_break =
      !event.header.finished && !has_tie_break(event, board) && is_tied(event, board);
  if (board.next_game() != nullptr || needs_tie_break) return std::nullopt;
  const auto merit = [&](const EntrantId& id) {
    return std::tuple{board.halves_of(id), board.beads_of(id), -seed_of(event, id)};
  };
  const std::vector<EntrantId> seated = board.entrants();
  return seated[merit(seated[0]) >= merit(seated[1]) ? 0 : 1];
}

void mend_bracket(const EventRecord& event, records::EventChange& change) {
  for (const Board& board : latest_boards(event)) {
    const PairingRecord& last = board.games.back();
    if (has_tie_break(event, board)) {
      if (last.is_waiting() && !is_tied(event, board))
        change.dropped_pairings.push_back(last.place);
    } else if (is_tied(event, board)) {
      change.pairings.push_back(
          {{board.round(), board.number(), event.header.games + 1}, *last.blue, last.red});
    }
  }
  if (!change.is_empty()) return;
  auto winners = winners_in(event, event.round() - 1);
  for (const Board& board : boards_of(event, event.round())) {
    const std::vector<EntrantId>& due = winners[board.number()];
    if (due.size() != 2 || !board.is_untouched() || (board.seats(due[0]) && board.seats(due[1])))
      continue;
    // Whoever stays keeps their side.
    const PairingRecord& first = board.games.front();
    const bool is_in_order = first.red == due[0] || first.blue == due[1];
    const Meeting meeting{due[is_in_order ? 0 : 1], due[is_in_order ? 1 : 0]};
    for (PairingRecord& game : games_of(meeting, board.round(), board.number(), event.header.games))
      change.pairings.push_back(std::move(game));
  }
}

bool has_next_game_begun(const EventRecord& event, const PairingRecord& game) {
  return std::ranges::any_of(event.pairings, [&](const PairingRecord& later) {
    return later.place > game.place && !later.is_waiting() &&
           (later.seats(game.red) || (game.blue && later.seats(*game.blue)));
  });
}

std::optional<Board> free_bye(const EventRecord& event) {
  if (event.round() != 1) return std::nullopt;
  std::optional<Board> lowest;
  const auto seed_at = [&](const Board& bye) { return seed_of(event, bye.games.front().red); };
  for (const Board& board : boards_of(event, 1)) {
    if (board.is_bye() && (!lowest || seed_at(board) > seed_at(*lowest))) lowest = board;
  }
  return lowest;
}

}  // namespace battisi::scoring
