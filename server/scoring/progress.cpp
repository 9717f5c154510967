#include "server/scoring/progress.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "server/scoring/knockout.hpp"
#include "server/scoring/round_robin.hpp"
#include "server/scoring/standings.hpp"
#include "server/scoring/swiss.hpp"

namespace battisi::scoring {
namespace {

using records::EventChange;

void forfeit_for_leavers(const EventRecord& event, EventChange& change) {
  std::set<std::string_view> gone;
  for (const EntrantRecord& entrant : event.entrants) {
    if (!entrant.is_present()) gone.insert(entrant.id);
  }
  if (gone.empty()) return;
  std::set<EntrantId> undecided;  // Their seat in the next round may go to someone else.
  for (const Board& board : latest_boards(event)) {
    if (board.next_game() == nullptr) continue;
    const PairingRecord& first = board.games.front();
    if (undecided.contains(first.red) || undecided.contains(*first.blue)) continue;
    undecided.insert({first.red, *first.blue});
    if (!gone.contains(first.red) && !gone.contains(*first.blue)) continue;
    for (PairingRecord game : board.games) {
      if (!game.is_waiting()) continue;
      game.outcome = {.unplayed = records::Unplayed::forfeit};
      for (const Side side : both_sides)
        game.outcome->score[side] = {gone.contains(game.at(side)) ? 0 : 2};
      change.pairings.push_back(std::move(game));
    }
  }
}

void withdraw_the_absent(const EventRecord& event, EventChange& change) {
  for (const EntrantId& id : absent_twice(event)) {
    change.entrants.push_back(*event.find_entrant(id));
    change.entrants.back().membership = records::Membership::withdrawn;
  }
}

std::optional<int> rounds_in_all(const EventRecord& event) {
  if (event.header.finished) return event.round();
  if (event.header.format == EventFormat::swiss) return event.header.rounds;
  if (event.entrants.size() < 2) return std::nullopt;
  if (event.header.format == EventFormat::knockout) return knockout_rounds(event);
  return event.round() + round_robin_rounds_left(event);
}

int games_in_all(const records::EventHeader& header, int entrants) {
  const int tie_breaks = header.format == EventFormat::knockout ? entrants - 1 : 0;
  return planned_games(header, entrants) + tie_breaks;
}

}  // namespace

EventChange due_change(const EventRecord& event) {
  EventChange change{event.header.id};
  if (event.header.finished || event.round() == 0) return change;
  if (event.header.format == EventFormat::knockout) mend_bracket(event, change);
  // Only an organiser knows whether a real board was played before someone left.
  if (change.is_empty() && !event.header.real_boards) forfeit_for_leavers(event, change);
  if (!change.is_empty()) return change;
  if (first_open_game(event) == nullptr && rounds_in_all(event) <= event.round())
    return ending_of(event);
  if (event.header.format == EventFormat::swiss) withdraw_the_absent(event, change);
  return change;
}

EventChange ending_of(const EventRecord& event) {
  EventChange change{event.header.id, event.header};
  change.header->finished = true;
  change.header->paused = false;
  return change;
}

std::vector<PairingRecord> forfeits_lost_by_leaving(const EventRecord& event, const EntrantId& id) {
  std::vector<PairingRecord> games;
  for (const Board& board : boards_of(event, event.round())) {
    if (board.is_bye() || !board.seats(id) || std::ranges::any_of(board.games, has_begun)) continue;
    for (PairingRecord game : board.games) {
      const Side side = game.side_of(id);
      if (!is_forfeit(game) || game.outcome->score[side].halves == 0 ||
          event.find_entrant(game.at(other(side)))->is_present())
        continue;
      game.outcome->score = {};
      games.push_back(std::move(game));
    }
  }
  return games;
}

const PairingRecord* first_open_game(const EventRecord& event) {
  for (const Board& board : latest_boards(event)) {
    if (const PairingRecord* game = board.next_game()) return game;
  }
  return nullptr;
}

std::vector<PairingRecord> next_round(const EventRecord& event) {
  const EventFormat format = event.header.format;
  if (format == EventFormat::knockout) return knockout_round(event);
  return games_of(format == EventFormat::swiss ? swiss_round(event) : round_robin_round(event),
                  event.round() + 1, event.header.games);
}

int rounds_to_meet_all(int entrants) { return entrants - 1 + entrants % 2; }

int planned_rounds(const records::EventHeader& header, int entrants) {
  constexpr int fewest_of_swiss = 3;
  const auto to_halve = static_cast<int>(std::bit_width(static_cast<unsigned>(entrants - 1)));
  const int to_meet_all = rounds_to_meet_all(entrants);
  if (header.format == EventFormat::knockout) return to_halve;
  if (header.format == EventFormat::round_robin) return to_meet_all;
  return header.rounds.value_or(std::min({std::max(to_halve, fewest_of_swiss), to_meet_all,
                                          protocol::max_swiss_games / header.games}));
}

int planned_games(const records::EventHeader& header, int entrants) {
  if (header.format == EventFormat::knockout) return (entrants - 1) * header.games;
  return entrants / 2 * planned_rounds(header, entrants) * header.games;
}

int most_entrants(const records::EventHeader& header) {
  int most = header.format == EventFormat::round_robin ? protocol::max_round_robin_entrants
                                                       : protocol::max_entrants;
  while (games_in_all(header, most) > max_games_of_event) --most;
  return most;
}

std::optional<Position> opening_of(const EventRecord& event, const PairingRecord& game) {
  const std::vector<Position>& openings = event.header.openings;
  if (openings.empty() || is_tie_break(event, game)) return std::nullopt;
  return openings[static_cast<std::size_t>(game.place.number - 1) / 2 % openings.size()];
}

Rules rules_of(const EventRecord& event, const PairingRecord& game) {
  Rules rules = event.header.rules;
  if (is_tie_break(event, game)) rules.stall = Stall::count;
  return rules;
}

// Someone whose phone died may have been a no-show, and played under another name.
bool share_a_round(const EventRecord& event, const EntrantId& one, const EntrantId& another) {
  std::set<int> rounds;
  for (const Board& board : all_boards(event)) {
    if (board.seats(one) && board.seats(another)) return true;
    if (!board.seats(one) && !board.seats(another)) continue;
    const bool did_not_come = event.header.format != EventFormat::knockout &&
                              board.next_game() == nullptr && !board.is_a_meeting() &&
                              board.halves_of(board.seats(one) ? one : another) == 0;
    if (!did_not_come && !rounds.insert(board.round()).second) return true;
  }
  return false;
}

protocol::EventStatus status_of(const records::EventHeader& header, int round) {
  if (header.finished) return protocol::EventStatus::finished;
  return round == 0 ? protocol::EventStatus::open : protocol::EventStatus::running;
}

protocol::EventState state_of(const EventRecord& event) {
  protocol::EventState state = state_of(
      records::EventBrief{event.header, event.round(), static_cast<int>(event.entrants.size())});
  state.rounds = rounds_in_all(event);
  state.round_of = round_of(event, event.round());
  if (!state.rounds && state.entrants >= 2)
    state.expected_rounds = planned_rounds(event.header, state.entrants);
  return state;
}

protocol::EventState state_of(const records::EventBrief& brief) {
  const records::EventHeader& header = brief.header;
  return {.event = event_id_text(header.id),
          .name = header.name,
          .date = header.date,
          .format = header.format,
          .status = status_of(header, brief.round),
          .round = brief.round,
          .rounds = header.finished ? brief.round : header.rounds,
          .entrants = brief.entrants,
          .games = header.games,
          .rules = header.rules,
          .clock = header.clock,
          .no_show = header.no_show,
          .turn_limit = header.real_boards ? std::nullopt : header.turn_limit,
          .rated = records::if_true(header.rated),
          .boards = header.real_boards ? std::nullopt : header.boards,
          .auto_break = header.auto_break,
          .paused = records::if_true(header.paused),
          .tie_breaks = tie_breaks_of(header),
          .real_boards = records::if_true(header.real_boards),
          .pinned = records::if_true(header.pinned)};
}

}  // namespace battisi::scoring
