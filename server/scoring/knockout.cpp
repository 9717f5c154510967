#include "server/scoring/knockout.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace battisi::scoring {
namespace {

int seed_of(const EventRecord& event, const EntrantId& entrant) {
  return event.find_entrant(entrant)->seed;
}

// Games as Red, less games as Blue, of all that were paired.
int surplus_of_red(const EventRecord& event, const EntrantId& entrant) {
  int surplus = 0;
  for (const PairingRecord& game : event.pairings) {
    if (game.blue && game.seats(entrant)) surplus += game.red == entrant ? 1 : -1;
  }
  return surplus;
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

int next_board_after(int board) { return (board + 1) / 2; }

// Nobody scores a bye after leaving.
std::vector<PairingRecord> games_for(const EventRecord& event,
                                     const std::vector<EntrantId>& winners, int round, int board) {
  if (winners.empty()) return {};
  if (winners.size() == 1 && !event.find_entrant(winners[0])->is_present()) {
    const records::Outcome forfeit{.unplayed = records::Unplayed::forfeit};
    return {{{round, board}, winners[0], {}, {}, forfeit}};
  }
  const Meeting meeting = winners.size() == 1
                              ? Meeting{winners[0]}
                              : knockout_meeting(event, winners[0], winners[1], round);
  return games_of(meeting, round, board, event.header.games);
}

// What leads to a board from the round before.
struct Way {
  std::vector<EntrantId> winners;
  std::vector<Board> undecided;
};

// By the board of the next round.
std::map<int, Way> ways_from(const EventRecord& event, int round) {
  std::map<int, Way> ways;
  for (const Board& board : boards_of(event, round)) {
    Way& way = ways[next_board_after(board.number())];
    const auto decision = decision_of(event, board);
    if (!decision) way.undecided.push_back(board);
    if (decision && decision->winner) way.winners.push_back(*decision->winner);
  }
  return ways;
}

bool has_tie_break(const EventRecord& event, const Board& board) {
  return is_tie_break(event, board.games.back());
}

bool had_nobody(const PairingRecord& game) {
  return game.outcome && game.outcome->unplayed && game.outcome->score == records::Score{};
}

// In its ordinary games, all of which have an outcome. Two who both stayed away are not.
bool is_tied(const EventRecord& event, const Board& board) {
  if (board.is_bye()) return false;
  const Board ordinary{
      board.games.first(board.games.size() - (has_tie_break(event, board) ? 1 : 0))};
  const PairingRecord& first = board.games.front();
  return ordinary.next_game() == nullptr &&
         ordinary.halves_of(first.red) == ordinary.halves_of(*first.blue) &&
         !std::ranges::all_of(ordinary.games, had_nobody);
}

// Of a board of two whose games all have an outcome.
Decision decision_by_results(const EventRecord& event, const Board& board) {
  const EntrantId& red = board.games.front().red;
  const EntrantId& blue = *board.games.front().blue;
  const auto for_leader = [&](int lead, Decider by) { return Decision{lead > 0 ? red : blue, by}; };
  if (const int lead = board.halves_of(red) - board.halves_of(blue); lead != 0) {
    if (!has_tie_break(event, board))
      return for_leader(lead, board.is_a_meeting() ? Decider::score : Decider::forfeit);
    return for_leader(lead,
                      board.games.back().was_played() ? Decider::tie_break : Decider::forfeit);
  }
  const bool did_neither_come = board.halves_of(red) == 0 || had_nobody(board.games.back());
  // An event under the older tie-break rules keeps the winner that it had.
  if (did_neither_come && event.header.caps_unplayed_wins) return {};
  if (const int lead = board.beads_of(red); lead != 0) return for_leader(lead, Decider::beads);
  return for_leader(seed_of(event, blue) - seed_of(event, red), Decider::seed);
}

void mend_tie_break(const EventRecord& event, const Board& board, records::EventChange& change) {
  const PairingRecord& last = board.games.back();
  if (has_tie_break(event, board)) {
    if (!has_begun(last) && !is_tied(event, board)) change.dropped_pairings.push_back(last.place);
  } else if (is_tied(event, board)) {
    change.pairings.push_back(
        {{board.round(), board.number(), event.header.games + 1}, *last.blue, last.red});
  }
}

// While the way to it is undecided it may stay, if it waits for a player who is still busy there.
bool is_as_due(const EventRecord& event, const Board& board, const Way& way) {
  const auto is_seated = [&](const EntrantId& id) { return board.seats(id); };
  const auto waits_for = [&](const Board& before) {
    return board.is_untouched() && std::ranges::any_of(before.entrants(), is_seated);
  };
  if (!way.undecided.empty()) return std::ranges::all_of(way.undecided, waits_for);
  if (way.winners.size() != board.entrants().size() || !std::ranges::all_of(way.winners, is_seated))
    return false;
  return !board.is_bye() || board.round() < event.round() ||
         board.games.front() == games_for(event, way.winners, board.round(), board.number())[0];
}

// Whoever stays keeps their side.
void keep_sides(const PairingRecord& before, std::vector<PairingRecord>& games) {
  if (games.empty() || !games[0].blue || !before.blue) return;
  if (games[0].red != before.blue && games[0].blue != before.red) return;
  for (PairingRecord& game : games) game.red.swap(*game.blue);
}

// `unknown` has the boards of the round before that are gone until their own way is decided. Gives
// those of this round.
std::set<int> mend_round(const EventRecord& event, int round, const std::set<int>& unknown,
                         records::EventChange& change) {
  std::map<int, Way> ways = ways_from(event, round - 1);
  std::set<int> missing;
  for (const int board : unknown) missing.insert(next_board_after(board));
  std::map<int, Board> boards;
  for (const Board& board : boards_of(event, round)) {
    boards.emplace(board.number(), board);
    ways.try_emplace(board.number());
  }
  for (const auto& [number, way] : ways) {
    const auto board = boards.find(number);
    const bool exists = board != boards.end();
    if (exists && (std::ranges::any_of(board->second.games, has_begun) ||
                   (!missing.contains(number) && is_as_due(event, board->second, way))))
      continue;
    if (!way.undecided.empty()) missing.insert(number);
    std::vector<PairingRecord> games;
    if (!missing.contains(number)) games = games_for(event, way.winners, round, number);
    if (exists) {
      keep_sides(board->second.games.front(), games);
      for (const PairingRecord& game : board->second.games)
        change.dropped_pairings.push_back(game.place);
    }
    change.pairings.insert(change.pairings.end(), games.begin(), games.end());
  }
  return missing;
}

// The games that depend on this one, but for those that wait.
std::vector<const PairingRecord*> games_after(const EventRecord& event, const PairingRecord& game) {
  std::vector<const PairingRecord*> found;
  records::Slot way = game.place;
  for (const PairingRecord& later : event.pairings) {
    for (; way.round < later.place.round; ++way.round) way.board = next_board_after(way.board);
    if (later.place > game.place && later.place.is_at_board_of(way) && !later.is_waiting())
      found.push_back(&later);
  }
  return found;
}

}  // namespace

std::vector<PairingRecord> knockout_round(const EventRecord& event) {
  const int round = event.round();
  if (round == 0) return games_of(first_knockout_round(event), 1, event.header.games);
  if (round >= knockout_rounds(event)) return {};
  std::vector<PairingRecord> pairings;
  for (const auto& [board, way] : ways_from(event, round)) {
    for (PairingRecord& game : games_for(event, way.winners, round + 1, board))
      pairings.push_back(std::move(game));
  }
  return pairings;
}

// A latecomer fills a bye, so the bracket stays the size that it was.
int knockout_rounds(const EventRecord& event) {
  const std::size_t boards =
      event.round() == 0 ? (event.entrants.size() + 1) / 2 : boards_of(event, 1).size();
  return static_cast<int>(std::bit_width(std::bit_ceil(boards)));
}

std::optional<int> round_of(const EventRecord& event, int round) {
  if (event.header.format != EventFormat::knockout || round == 0) return std::nullopt;
  return 2 << std::max(knockout_rounds(event) - round, 0);
}

bool is_tie_break(const EventRecord& event, const PairingRecord& game) {
  return game.place.number > event.header.games;
}

std::optional<Decision> decision_of(const EventRecord& event, const Board& board) {
  const PairingRecord& first = board.games.front();
  if (board.is_bye()) return had_nobody(first) ? Decision{} : Decision{first.red, Decider::bye};
  const bool needs_tie_break =
      !event.header.finished && !has_tie_break(event, board) && is_tied(event, board);
  if (board.next_game() != nullptr || needs_tie_break) return std::nullopt;
  return decision_by_results(event, board);
}

void mend_bracket(const EventRecord& event, records::EventChange& change) {
  for (const Board& board : all_boards(event)) mend_tie_break(event, board, change);
  std::set<int> unknown;
  for (int round = 2; round <= event.round() && change.is_empty(); ++round)
    unknown = mend_round(event, round, unknown, change);
}

bool has_next_game_begun(const EventRecord& event, const PairingRecord& game) {
  const bool was_cut_short = event.header.finished && (event.round() < knockout_rounds(event) ||
                                                       !event.pairings.back().outcome);
  return std::ranges::any_of(games_after(event, game), [&](const PairingRecord* later) {
    return has_begun(*later) || was_cut_short;
  });
}

bool must_run_again_to_correct(const EventRecord& event, const PairingRecord& game) {
  return event.header.format == EventFormat::knockout && event.header.finished && game.outcome &&
         !games_after(event, game).empty();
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
