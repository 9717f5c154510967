#include "server/cli/contest/stored_contest.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "server/scoring/boards.hpp"
#include "server/scoring/progress.hpp"
#include "server/scoring/standings.hpp"
#include "server/store/tables/event_rows.hpp"

namespace battisi::cli {
namespace {

ContestGame contest_game(const records::PairingRecord& pairing, records::GameRecord record) {
  for (const Side side : both_sides) {
    if (record.player_at(side))
      record.seats[side]->player = records::parse_player_id(pairing.at(side));
  }
  Game game = records::replay(record);
  return {pairing, std::move(record), std::move(game)};
}

}  // namespace

EventRecord stored_leg(store::Database& database, records::EventId id) {
  const store::Transaction snapshot{database, store::Access::read};
  std::optional<EventRecord> leg = store::find_event(database, id);
  if (!leg) throw std::runtime_error{"there is no event " + event_id_text(id)};
  // The server saves the end just after the last result, unless it stops first.
  if (const auto due = scoring::due_change(*leg); due.header) due.apply_to(*leg);
  return *std::move(leg);
}

std::vector<EventRecord> stored_legs(store::Database& database) {
  const records::EventListQuery all{.most = std::numeric_limits<std::size_t>::max()};
  std::vector<EventRecord> legs;
  for (const records::EventBrief& brief : store::list_events(database, all).events)
    legs.push_back(stored_leg(database, brief.header.id));
  std::ranges::reverse(legs);
  return legs;
}

std::size_t number_of_entrant(const EventRecord& event, const records::EntrantId& id) {
  return static_cast<std::size_t>(event.find_entrant(id) - event.entrants.data());
}

// A round robin is paired in the order of entering, so a board has the same two in every leg.
EventRecord joined(const std::vector<EventRecord>& legs) {
  EventRecord whole{legs.at(0).header, legs[0].entrants};
  whole.header.games = 0;
  for (const EventRecord& leg : legs) {
    const auto original = [&](const records::EntrantId& copy) {
      return whole.entrants.at(number_of_entrant(leg, copy)).id;
    };
    for (records::PairingRecord game : leg.pairings) {
      game.place.number += whole.header.games;
      game.red = original(game.red);
      if (game.blue) game.blue = original(*game.blue);
      whole.pairings.push_back(std::move(game));
    }
    whole.header.games += leg.header.games;
  }
  std::ranges::sort(whole.pairings, {}, &records::PairingRecord::place);
  return whole;
}

downloads::GamesLeftOut for_each_opening(store::Database& database, const EventRecord& event,
                                         const std::function<void(const OpeningGames&)>& visit) {
  downloads::GamesLeftOut left_out;
  for (const scoring::Board& board : scoring::all_boards(event)) {
    OpeningGames games;
    for (const records::PairingRecord& pairing : board.games) {
      if (auto record =
              downloads::played_game(database, scoring::shown_pairing(event, pairing), left_out))
        games.push_back(contest_game(pairing, *std::move(record)));
      if (pairing.place.number % 2 != 0 && &pairing != &board.games.back()) continue;
      if (!games.empty()) visit(games);
      games.clear();
    }
  }
  return left_out;
}

std::vector<ai::ScoredGame> scored_for(const records::EntrantId& entrant,
                                       const OpeningGames& games) {
  std::vector<ai::ScoredGame> scored;
  for (const auto& [pairing, record, game] : games) {
    if (record.result && !record.result->is_aborted())
      scored.emplace_back(game, pairing.side_of(entrant), record.result->winner);
  }
  return scored;
}

}  // namespace battisi::cli
