// Round robins, knockouts, standings and Glicko-2.
#include <doctest/doctest.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include "server/scoring/rating_table.hpp"
#include "server/scoring/round_robin.hpp"
#include "server/scoring/standings.hpp"
#include "tests/club/events.hpp"

namespace battisi::test::scores {
namespace {

using namespace records;

TEST_CASE("the published example of Glicko-2") {
  const std::array<scoring::RatedGame, 3> games{
      {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const scoring::Rating after = scoring::rating_after({1500, 200, 0.06}, games);
  CHECK(std::abs(after.value - 1464.06) < 0.011);
  CHECK(std::abs(after.deviation - 151.52) < 0.01);
  CHECK(std::abs(after.volatility - 0.05999) < 0.00001);
}

TEST_CASE("a deviation stays within its limits, and five games earn a rank") {
  scoring::RatingTable table;
  const std::vector<PlayerRecord> players{{1, "Riya"}, {2, "Asif"}};
  for (int game = 1; game <= 1000; ++game) {
    table.add({game, "K7QM2X", {1, 2}, Points{1}});
    CHECK(table.ladder(players, false).at(1).rank == (game < 5 ? std::nullopt : std::optional{1}));
  }
  CHECK(table.find(1)->steps.size() == protocol::RatingHistoryPage::steps_kept);
  const scoring::RatedGame level{{1500, 45}, 0.5};
  CHECK(scoring::rating_after({1500, 45, 0.001}, {&level, 1}).deviation == 45);
  const scoring::RatedGame hopeless{{9000, 45}, 0};
  CHECK(scoring::rating_after({}, {&hopeless, 1}).deviation == 350);
}

// Gives each entrant's games as Red, less those as Blue.
std::map<EntrantId, int> check_all_have_met(const EventRecord& event) {
  std::set<std::pair<EntrantId, EntrantId>> met;
  std::set<std::pair<int, EntrantId>> seats;
  std::map<EntrantId, int> surplus;
  for (const PairingRecord& game : event.pairings) {
    met.insert(std::minmax(game.red, game.blue.value()));
    seats.insert({{game.place.round, game.red}, {game.place.round, *game.blue}});
    ++surplus[game.red];
    --surplus[*game.blue];
  }
  CHECK(met.size() == event.entrants.size() * (event.entrants.size() - 1) / 2);
  CHECK(event.pairings.size() == met.size());
  CHECK(seats.size() == 2 * met.size());
  return surplus;
}

TEST_CASE("a plan has the rounds that the event then has") {
  for (const EventFormat format : {EventFormat::round_robin, EventFormat::knockout}) {
    for (int size = 2; size <= 20; ++size) {
      const EventRecord event = event_of(format, size);
      CHECK(scoring::planned_rounds(event.header, size) == scoring::state_of(event).rounds);
    }
  }
  CHECK(scoring::planned_rounds({}, 3) == 3);
  CHECK(scoring::planned_rounds({.games = 100}, 64) == 3);
}

TEST_CASE("in a round robin of any size everyone meets once, with sides balanced") {
  for (int size = 2; size <= protocol::max_round_robin_entrants; ++size) {
    CAPTURE(size);
    EventRecord event = event_of(EventFormat::round_robin, size);
    const int rounds = size - 1 + size % 2;
    CHECK(scoring::state_of(event).rounds == rounds);
    for (int round = 0; round < rounds; ++round)
      EventChange{.pairings = scoring::next_round(event)}.apply_to(event);
    CHECK(scoring::round_robin_round(event).empty());
    for (const auto& [id, surplus] : check_all_have_met(event))
      CHECK(std::abs(surplus) == 1 - size % 2);
  }
}

TEST_CASE("latecomers to a round robin meet everyone, and leavers forfeit") {
  Random random{1};
  for (int trial = 0; trial < 40; ++trial) {
    EventRecord event = event_of(EventFormat::round_robin, random.between(3, 9));
    while (!event.header.finished) {
      REQUIRE(pair_next_round(event));
      if (!event.header.finished && event.entrants.size() < 12 && random.one_in(3))
        add_entrant(event);
      play_round(event, [](const PairingRecord& /*game*/) { return played(1); });
      event.entrants[0].membership = Membership::left;
    }
    check_all_have_met(event);
    for (const PairingRecord& game : event.pairings) {
      if (game.place.round == 1 || !game.seats("p1")) continue;
      CHECK(game.outcome->unplayed == Unplayed::forfeit);
      CHECK(game.outcome->score[other(game.side_of("p1"))].halves == 2);
    }
  }
}

// The least sum of squares that any sides for the games after `round` give.
int most_even_after(const EventRecord& event, int round) {
  std::set<std::vector<int>> surpluses{std::vector<int>(event.entrants.size() + 1)};
  for (const PairingRecord& game : event.pairings) {
    std::set<std::vector<int>> next;
    for (const std::vector<int>& before : surpluses) {
      for (const int step : {1, game.place.round > round ? -1 : 1}) {
        std::vector<int> surplus = before;
        surplus[static_cast<std::size_t>(*parse_player_id(game.red))] += step;
        surplus[static_cast<std::size_t>(*parse_player_id(*game.blue))] -= step;
        next.insert(surplus);
      }
    }
    surpluses = std::move(next);
  }
  int least = std::numeric_limits<int>::max();
  for (const std::vector<int>& each : surpluses)
    least = std::min(least, std::inner_product(each.begin(), each.end(), each.begin(), 0));
  return least;
}

TEST_CASE("with a latecomer, a round robin's sides are as even as the earlier games allow") {
  for (int size = 3; size <= 12; ++size) {
    for (int before = 1; before < scoring::rounds_to_meet_all(size); ++before) {
      CAPTURE(size);
      CAPTURE(before);
      EventRecord event = event_of(EventFormat::round_robin, size);
      while (pair_next_round(event)) {
        if (event.round() == before) add_entrant(event);
      }
      int squares = 0;
      for (const auto& [id, surplus] : check_all_have_met(event)) squares += surplus * surplus;
      if (size <= 5) CHECK(squares == most_even_after(event, before));
      if (before <= size / 2) CHECK(squares == (size % 2) * (size + 1));
    }
  }
}

// Rank, id, points, Buchholz, Sonneborn-Berger and beads.
using Row = std::tuple<int, std::string, double, double, double, int>;

std::vector<Row> rows_of(const EventRecord& event) {
  std::vector<Row> rows;
  for (const protocol::Standing& each : scoring::standings_of(event)) {
    rows.emplace_back(each.rank, each.id, each.points.halves / 2.0, each.buchholz.halves / 2.0,
                      static_cast<double>(each.sonneborn_berger.quarters) / 4, each.beads);
  }
  return rows;
}

TEST_CASE(
    "a Swiss's tie-breaks count a bye as a win against an equal, and missed rounds as draws") {
  EventRecord event = event_of(EventFormat::swiss, 5);
  event.pairings = {{{1, 1}, "p1", "p3", {}, played(2, 3)},
                    {{1, 2}, "p4", "p2", {}, played(1, 1)},
                    {{1, 3}, "p5", {}, {}, played(2)},
                    {{2, 1}, "p5", "p1", {}, played(0, -2)},
                    {{2, 2}, "p2", "p4", {}, no_show(Side::red)}};
  event.entrants[2].membership = Membership::left;
  CHECK(rows_of(event).at(1) == Row{2, "p2", 1.5, 1, 0.75, -1});
  event.header.caps_unplayed_wins = false;
  CHECK(rows_of(event) == std::vector<Row>{{1, "p1", 2, 1.5, 1.5, 5},
                                           {2, "p2", 1.5, 2, 1.75, -1},
                                           {3, "p5", 1, 3, 1, -2},
                                           {4, "p4", 0.5, 1.5, 0.75, 1},
                                           {5, "p3", 0, 2, 0, -3}});
}

TEST_CASE("three wins rank above two and a forfeit from the last") {
  EventRecord event = event_of(EventFormat::swiss, 8);
  event.pairings = {
      {{1, 1}, "p1", "p3", {}, played(2)}, {{1, 2}, "p2", "p8", {}, no_show(Side::red)},
      {{2, 1}, "p1", "p4", {}, played(2)}, {{2, 2}, "p2", "p3", {}, played(2)},
      {{2, 3}, "p5", "p8", {}, played(2)}, {{3, 1}, "p1", "p5", {}, played(2)},
      {{3, 2}, "p2", "p4", {}, played(2)}, {{3, 3}, "p3", "p8", {}, played(2)}};
  CHECK(rows_of(event).at(0) == Row{1, "p1", 3, 2, 2, 0});
  CHECK(rows_of(event).at(1) == Row{2, "p2", 3, 1, 1, 0});
  event.header.caps_unplayed_wins = false;
  CHECK(rows_of(event).at(0) == Row{1, "p2", 3, 4, 4, 0});
}

TEST_CASE("a bye counts for no more than half of the points that the event offers") {
  EventRecord event = event_of(EventFormat::swiss, 3, 2);
  event.header.rounds = 3;
  while (!event.header.finished && pair_next_round(event))
    play_round(event,
               [](const PairingRecord& game) { return played(game.red < game.blue ? 2 : 0); });
  CHECK(rows_of(event).at(0) == Row{1, "p1", 6, 4 + 2 + 3, 2 * (4 + 2 + 3), 0});
}

TEST_CASE("a round that was paired and never played counts for nothing") {
  for (const EventFormat format : {EventFormat::swiss, EventFormat::round_robin}) {
    EventRecord event = event_of(format, 8);
    pair_next_round(event);
    play_round(event, [](const PairingRecord& /*game*/) { return played(2); });
    leave(event, *event.pairings[0].blue);
    EventRecord at_once = event;
    scoring::ending_of(at_once).apply_to(at_once);
    pair_next_round(event);
    leave(event, event.pairings[4].red);
    scoring::ending_of(event).apply_to(event);
    CHECK(rows_of(event) == rows_of(at_once));
  }
}

TEST_CASE("in a round robin beads part those who are level, and equals share a rank") {
  EventRecord event = event_of(EventFormat::round_robin, 3);
  event.pairings = {{{1, 1}, "p1", "p2", {}, played(2, 1)},
                    {{2, 1}, "p2", "p3", {}, played(2, 2)},
                    {{3, 1}, "p3", "p1", {}, played(2, 3)}};
  CHECK(rows_of(event) ==
        std::vector<Row>{{1, "p2", 1, 2, 1, 1}, {1, "p3", 1, 2, 1, 1}, {3, "p1", 1, 2, 1, -2}});
}

}  // namespace
}  // namespace battisi::test::scores
