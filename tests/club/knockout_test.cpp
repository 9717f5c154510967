// A knockout's bracket: who goes through, and what absences and corrections make of it.
#include "server/scoring/knockout.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "server/scoring/standings.hpp"
#include "tests/club/events.hpp"

namespace battisi::test::knockout {
namespace {

using namespace records;
using scoring::Board;
using scoring::Decider;
using scoring::Decision;

std::optional<Board> board_at(const EventRecord& event, int round, int number) {
  for (const Board& board : scoring::boards_of(event, round)) {
    if (board.number() == number) return board;
  }
  return std::nullopt;
}

std::optional<Decision> decision_at(const EventRecord& event, int round, int number) {
  return scoring::decision_of(event, board_at(event, round, number).value());
}

void score_at(EventRecord& event, Slot place, const records::Outcome& outcome) {
  std::ranges::find(event.pairings, place, &PairingRecord::place)->outcome = outcome;
  catch_up(event);
}

std::vector<int> ranks_in(const EventRecord& event) {
  std::vector<int> ranks;
  for (const protocol::Standing& each : scoring::standings_of(event)) ranks.push_back(each.rank);
  return ranks;
}

TEST_CASE("in a knockout of any size the byes go to the top, and the best meet last") {
  const auto seed_of = [](const EntrantId& id) {
    return static_cast<unsigned>(*parse_player_id(id));
  };
  for (unsigned size = 2; size <= protocol::max_entrants; ++size) {
    CAPTURE(size);
    EventRecord event = event_of(EventFormat::knockout, static_cast<int>(size));
    while (!event.header.finished) {
      REQUIRE(pair_next_round(event));
      play_round(event, [&](const PairingRecord& game) {
        return played(seed_of(game.red) < seed_of(*game.blue) ? 2 : 0);
      });
    }
    const unsigned seats = std::bit_ceil(size);
    CHECK((1U << event.round()) == seats);
    CHECK(event.pairings.size() == seats - 1);
    CHECK(std::ranges::all_of(event.pairings, [&](const PairingRecord& game) {
      if (!game.blue) return game.place.round == 1 && seed_of(game.red) <= seats - size;
      return seed_of(game.red) + seed_of(*game.blue) == (seats >> (game.place.round - 1)) + 1;
    }));
    // Seeds 5 to 8, say, go out together and share fifth place.
    CHECK(std::ranges::all_of(scoring::standings_of(event), [&](const protocol::Standing& each) {
      return std::cmp_equal(each.rank, std::bit_ceil(seed_of(each.id)) / 2 + 1);
    }));
  }
}

TEST_CASE("a tied knockout pairing goes to one more game, then to beads, then to the seed") {
  const auto winner_after = [](records::Outcome tie_break) {
    EventRecord event = event_of(EventFormat::knockout, 2);
    pair_next_round(event);
    play_round(event, [&](const PairingRecord& game) {
      return game.place.number == 1 ? played(1) : tie_break;
    });
    REQUIRE(event.pairings.size() == 2);
    CHECK(event.pairings[1].red == "p2");
    CHECK(scoring::rules_of(event, event.pairings[1]).stall == Stall::count);
    CHECK(scoring::standings_of(event).front().id == decision_at(event, 1, 1)->winner);
    return decision_at(event, 1, 1);
  };
  CHECK(winner_after(played(2, -1)) == Decision{"p2", Decider::tie_break});
  CHECK(winner_after(played(1, 1)) == Decision{"p2", Decider::beads});
  CHECK(winner_after(played(1, 0)) == Decision{"p1", Decider::seed});
}

TEST_CASE("a final that neither comes to has no winner") {
  EventRecord event = event_of(EventFormat::knockout, 4);
  pair_next_round(event);
  play_round(event, [](const PairingRecord& /*game*/) { return played(2); });
  CHECK(decision_at(event, 1, 1) == Decision{"p1", Decider::score});
  pair_next_round(event);
  SUBCASE("at all") { score_at(event, {2, 1}, no_show({})); }
  SUBCASE("for its tie-break") {
    score_at(event, {2, 1}, played(1, 3));
    score_at(event, {2, 1, 2}, no_show({}));
  }
  CHECK(event.header.finished);
  CHECK(decision_at(event, 2, 1) == Decision{});
  CHECK(ranks_in(event) == std::vector{2, 2, 3, 3});
  event.header.caps_unplayed_wins = false;
  CHECK(ranks_in(event) == std::vector{1, 2, 3, 3});
}

TEST_CASE("a bye does not win a knockout that is ended before anyone has played") {
  EventRecord event = event_of(EventFormat::knockout, 3);
  pair_next_round(event);
  scoring::ending_of(event).apply_to(event);
  CHECK(ranks_in(event) == std::vector{1, 1, 1});
}

TEST_CASE("a board that neither comes to sends nobody on, and the others keep their numbers") {
  EventRecord event = event_of(EventFormat::knockout, 8);
  pair_next_round(event);
  play_round(event, [](const PairingRecord& game) {
    return no_show(game.place.board == 4 ? std::optional{Side::blue} : std::nullopt);
  });
  CHECK(decision_at(event, 1, 4) == Decision{"p6", Decider::forfeit});
  SUBCASE("the one who is left has byes") {
    pair_next_round(event);
    CHECK(!board_at(event, 2, 1));
    CHECK(decision_at(event, 2, 2) == Decision{"p6", Decider::bye});
    pair_next_round(event);
    CHECK((event.header.finished && ranks_in(event)[0] == 1));
  }
  SUBCASE("but not after leaving") {
    leave(event, "p6");
    pair_next_round(event);
    CHECK(decision_at(event, 2, 2) == Decision{});
    CHECK(scoring::standings_of(event)[0].points.halves == 2);
    CHECK(!pair_next_round(event));
  }
}

TEST_CASE("the true winner takes a seat that was forfeited") {
  EventRecord event = event_of(EventFormat::knockout, 16);
  const auto red_wins = [](const PairingRecord& /*game*/) { return played(2); };
  pair_next_round(event);
  play_round(event, red_wins);
  leave(event, "p1");
  pair_next_round(event);
  play_round(event, red_wins);
  pair_next_round(event);
  REQUIRE(decision_at(event, 2, 1) == Decision{"p8", Decider::forfeit});
  CHECK(!scoring::has_next_game_begun(event, event.pairings[0]));
  SUBCASE("until whoever won by that has begun again") {
    score_at(event, {3, 1}, played(2));
    CHECK(scoring::has_next_game_begun(event, event.pairings[0]));
  }
  SUBCASE("and may go on from there") {
    score_at(event, {1, 1}, played(0));
    REQUIRE(board_at(event, 2, 1)->is_untouched());
    score_at(event, {2, 1}, played(board_at(event, 2, 1)->games[0].red == "p16" ? 2 : 0));
    CHECK(board_at(event, 3, 1)->seats("p16"));
  }
}

// Each board seats the winners of the two before it, and nobody goes through without scoring.
void check_bracket(const EventRecord& event) {
  std::map<std::pair<int, int>, std::set<EntrantId>> due;
  std::map<std::pair<int, int>, std::set<EntrantId>> seated;
  for (const Board& board : scoring::all_boards(event)) {
    for (const EntrantId& id : board.entrants()) {
      if (board.round() > 1) seated[{board.round(), board.number()}].insert(id);
    }
    const auto winner = scoring::decision_of(event, board).value().winner;
    if (!winner) continue;
    CHECK(board.halves_of(*winner) > 0);
    if (board.round() < event.round())
      due[{board.round() + 1, (board.number() + 1) / 2}].insert(*winner);
  }
  CHECK(seated == due);
}

TEST_CASE("a bracket stays true through absences, leavers and corrections") {
  Random random{1};
  const auto any_outcome = [&] {
    if (random.one_in(3)) return played(random.between(0, 2));
    return no_show(random.one_in(2) ? std::nullopt : std::optional{random.pick(both_sides)});
  };
  for (int trial = 0; trial < 150; ++trial) {
    CAPTURE(trial);
    EventRecord event =
        event_of(EventFormat::knockout, random.between(3, 17), random.between(1, 2));
    while (!event.header.finished && pair_next_round(event)) {
      for (int step = 0; step < 6 && !event.header.finished; ++step) {
        const PairingRecord game = random.pick(event.pairings);
        if (game.blue && game.outcome && !scoring::has_next_game_begun(event, game))
          score_at(event, game.place, any_outcome());
        if (random.one_in(8)) leave(event, random.pick(event.entrants).id);
      }
      while (const PairingRecord* game = scoring::first_open_game(event))
        score_at(event, game->place, any_outcome());
      check_bracket(event);
    }
  }
}

}  // namespace
}  // namespace battisi::test::knockout
