// Swiss pairings against a search of all pairings, by the rules in docs/events.md.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "server/scoring/swiss.hpp"
#include "tests/club/events.hpp"

namespace battisi::test::swiss {
namespace {

using namespace records;

struct Past {
  EntrantId id;
  int halves = 0;
  bool had_bye = false;
  bool was_absent = false;
  bool is_contender = false;
  std::set<EntrantId> met;
  std::string sides;  // Such as "rbb".
};

std::vector<Past> pasts_in(const EventRecord& event) {
  std::vector<Past> pasts;
  for (const EntrantRecord& entrant : event.entrants) {
    if (!entrant.is_present()) continue;
    Past& past = pasts.emplace_back(Past{entrant.id});
    for (const PairingRecord& game : event.pairings) {
      if (!game.seats(entrant.id)) continue;
      const Side side = game.side_of(entrant.id);
      past.halves += game.outcome->score[side].halves;
      if (game.blue && !game.outcome->unplayed) {
        past.met.insert(game.at(other(side)));
        past.sides += side == Side::red ? 'r' : 'b';
      } else if (game.outcome->score[side].halves > 0) {
        past.had_bye = true;
      } else {
        past.was_absent = true;
      }
    }
    past.is_contender = event.round() + 1 == event.header.rounds && past.halves > event.round();
  }
  return pasts;
}

// One for each rule, in their order. The least are the best.
enum Rule {
  second_bye,
  rounds_lost,
  later_second_byes,
  absent_bye,
  bye_points,
  too_much,
  gaps,
  not_due
};
using Faults = std::array<int, not_due + 1>;

Faults faults_of_board(const Past& red, const Past& blue) {
  Faults faults{};
  for (const auto& [past, side] : {std::pair{&red, 'r'}, std::pair{&blue, 'b'}}) {
    const auto surplus = 2 * std::ranges::count(past->sides, side) - std::ssize(past->sides);
    faults[too_much] += surplus >= 2 || past->sides.ends_with(std::string(2, side));
    faults[not_due] += surplus > 0 || (surplus == 0 && past->sides.ends_with(side));
  }
  if (red.is_contender || blue.is_contender) faults[too_much] = 0;
  faults[gaps] = (red.halves - blue.halves) * (red.halves - blue.halves);
  return faults;
}

Faults operator+(Faults sum, const Faults& more) {
  for (std::size_t rule = 0; rule < sum.size(); ++rule) sum[rule] += more[rule];
  return sum;
}

// Every round without a rematch, and every way of following it with more of them.
class AllRounds {
 public:
  struct Round {
    std::uint64_t boards = 0;  // A bit for each pair: 11 players have 55.
    unsigned bye = 0;          // A bit for the player.
    Faults faults{};           // Without those of later rounds.
  };

  explicit AllRounds(const EventRecord& event)
      : all_(pasts_in(event)), later_(*event.header.rounds - event.round() - 1) {
    if (all_.size() >= 2) list((1U << all_.size()) - 1, {});
  }

  std::optional<Faults> least_faults() {
    std::optional<Faults> least;
    for (const Round& round : rounds_) {
      if (!least || round.faults < *least)
        least = std::min(least.value_or(Faults{9}), judged(round));
    }
    return least;
  }

  Faults faults_of(const std::vector<scoring::Meeting>& meetings) {
    Round round;
    std::set<std::size_t> seated;
    const auto seat = [&](const EntrantId& id) {
      const auto found = std::ranges::find(all_, id, &Past::id);
      REQUIRE(found != all_.end());
      const auto index = static_cast<std::size_t>(found - all_.begin());
      CHECK(seated.insert(index).second);
      return index;
    };
    for (const auto& [red, blue] : meetings) {
      const std::size_t first = seat(red);
      round = blue ? with_board(round, first, seat(*blue)) : with_bye(round, first);
      CHECK(!all_[first].met.contains(blue.value_or("")));
    }
    CHECK(seated.size() == all_.size());
    CHECK(std::popcount(round.bye) <= 1);
    return judged(round);
  }

 private:
  using Future = std::pair<int, int>;  // Rounds that cannot be paired, and second byes.

  Round with_board(Round round, std::size_t red, std::size_t blue) const {
    const auto [low, high] = std::minmax(red, blue);
    round.boards |= std::uint64_t{1} << (high * (high - 1) / 2 + low);
    round.faults = round.faults + faults_of_board(all_[red], all_[blue]);
    return round;
  }

  Round with_bye(Round round, std::size_t player) const {
    round.bye |= 1U << player;
    round.faults[second_bye] = all_[player].had_bye;
    round.faults[absent_bye] = all_[player].was_absent;
    round.faults[bye_points] = all_[player].halves;
    return round;
  }

  // `left` has a bit for each who is not paired yet. The first of them takes the bye, or anyone.
  void list(unsigned left, const Round& so_far) {
    if (left == 0) return rounds_.push_back(so_far);
    const auto first = static_cast<unsigned>(std::countr_zero(left));
    const unsigned others = left & (left - 1);
    if (std::popcount(left) % 2 == 1) list(others, with_bye(so_far, first));
    for (unsigned other = first + 1; other < all_.size(); ++other) {
      if ((others >> other & 1) == 0 || all_[first].met.contains(all_[other].id)) continue;
      const Round as_red = with_board(so_far, first, other);
      const Round as_blue = with_board(so_far, other, first);
      list(others ^ 1U << other, as_red.faults < as_blue.faults ? as_red : as_blue);
    }
  }

  Future best_after(std::uint64_t boards, unsigned byes, int rounds) {
    if (rounds == 0) return {};
    const auto [known, is_new] = futures_.try_emplace({boards, byes, rounds}, rounds, 0);
    if (!is_new) return known->second;
    // First byes are tried first, since nothing can better a future without faults.
    for (const bool is_second : {false, true}) {
      for (const Round& round : rounds_) {
        if (known->second == Future{}) break;
        if ((round.boards & boards) != 0 ||
            is_second != (round.faults[second_bye] != 0 || (round.bye & byes) != 0))
          continue;
        const auto [lost, seconds] =
            best_after(boards | round.boards, byes | round.bye, rounds - 1);
        known->second = std::min(known->second, {lost, seconds + int{is_second}});
      }
    }
    return known->second;
  }

  Faults judged(const Round& round) {
    Faults faults = round.faults;
    std::tie(faults[rounds_lost], faults[later_second_byes]) =
        best_after(round.boards, round.bye, later_);
    return faults;
  }

  std::vector<Past> all_;
  int later_;
  std::vector<Round> rounds_;
  std::map<std::tuple<std::uint64_t, unsigned, int>, Future> futures_;
};

// Gives whether a round was left.
bool check_round(const EventRecord& event) {
  AllRounds all{event};
  const auto least = all.least_faults();
  const std::vector<scoring::Meeting> meetings = scoring::swiss_round(event);
  REQUIRE(meetings.empty() == !least);
  if (least) CHECK(all.faults_of(meetings) == *least);
  return least.has_value();
}

EventRecord swiss_of(int entrants, int rounds) {
  EventRecord event = event_of(EventFormat::swiss, entrants);
  event.header.rounds = rounds;
  return event;
}

TEST_CASE("a Swiss round is the best of all, with latecomers, leavers, no-shows and byes") {
  Random random{1};
  const auto any_outcome = [&](const PairingRecord& /*game*/) {
    if (!random.one_in(6)) return played(random.between(0, 2));
    return no_show(random.one_in(4) ? std::nullopt : std::optional{random.pick(both_sides)});
  };
  int rounds = 0;
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    // Trying every future takes too long for a larger field with many rounds.
    const std::size_t most = trial % 4 == 0 ? 10 : 7;
    EventRecord event =
        swiss_of(random.between(2, static_cast<int>(most)), random.between(1, most == 7 ? 8 : 4));
    for (; !event.header.finished && check_round(event); ++rounds) {
      pair_next_round(event);
      play_round(event, any_outcome);
      if (event.entrants.size() < most && random.one_in(4)) add_entrant(event);
      if (!random.one_in(3)) continue;
      EntrantRecord& entrant = random.pick(event.entrants);
      entrant.membership = entrant.is_present() ? Membership::left : Membership::present;
    }
  }
  CHECK(rounds > 500);
}

TEST_CASE("a Swiss round is the best of all where the rounds are many for the field") {
  Random random{2};
  for (int trial = 0; trial < 35; ++trial) {
    CAPTURE(trial);
    const int entrants = 5 + trial % 7;
    EventRecord event =
        swiss_of(entrants, scoring::rounds_to_meet_all(entrants) - random.between(0, 2));
    while (!event.header.finished) {
      REQUIRE(check_round(event));
      pair_next_round(event);
      play_round(event,
                 [&](const PairingRecord& /*game*/) { return played(random.between(0, 2)); });
    }
  }
}

// With no rematch, and no second bye.
void check_is_played_out(int entrants, int rounds, Random& random) {
  CAPTURE(entrants);
  CAPTURE(rounds);
  EventRecord event = swiss_of(entrants, rounds);
  while (!event.header.finished) {
    REQUIRE(pair_next_round(event));
    play_round(event, [&](const PairingRecord& /*game*/) { return played(random.between(0, 2)); });
  }
  std::set<std::pair<EntrantId, EntrantId>> met;
  for (const PairingRecord& game : event.pairings)
    met.insert(std::minmax(game.red, game.blue.value_or("the bye")));
  CHECK(std::ssize(met) == rounds * ((entrants + 1) / 2));
}

TEST_CASE("every Swiss of up to 12 reaches its last round, with any number that fits") {
  Random random{3};
  for (int entrants = 2; entrants <= 12; ++entrants) {
    for (int rounds = 1; rounds <= scoring::rounds_to_meet_all(entrants); ++rounds) {
      for (int trial = 0; trial < 5; ++trial) check_is_played_out(entrants, rounds, random);
    }
  }
}

TEST_CASE("a larger Swiss in which everyone must meet reaches its last round too") {
  Random random{4};
  for (const int entrants : {14, 17, 22, 31})
    check_is_played_out(entrants, scoring::rounds_to_meet_all(entrants), random);
}

// With this seed, absences make the look-ahead run out of steps in the third round.
TEST_CASE("a search that reaches its limit still pairs everyone, and nobody twice") {
  constexpr int entrants = 12;
  Random random{22};
  const auto any_outcome = [&](const PairingRecord& game) {
    const auto lead = *parse_player_id(*game.blue) - *parse_player_id(game.red);
    if (random.one_in(20)) return no_show(random.pick(both_sides));
    if (random.one_in(5)) return played(1);
    return played(random.between(-entrants, entrants) < lead ? 2 : 0);
  };
  EventRecord event = swiss_of(entrants, entrants - 1);
  for (int round = 1; round <= 3; ++round) {
    std::map<EntrantId, Past> unseated;
    for (const Past& past : pasts_in(event)) unseated[past.id] = past;
    REQUIRE(pair_next_round(event));
    for (const scoring::Board& board : scoring::boards_of(event, round)) {
      const PairingRecord& game = board.games.front();
      CHECK(!unseated.at(game.red).met.contains(game.blue.value_or("")));
      for (const EntrantId& id : board.entrants()) CHECK(unseated.erase(id) == 1);
    }
    CHECK(unseated.empty());
    play_round(event, any_outcome);
    if (random.one_in(5)) leave(event, random.pick(event.entrants).id);
  }
}

TEST_CASE("the last round pairs the two leaders, though both have had Red twice") {
  EventRecord event = swiss_of(8, 3);
  event.pairings = {{{1, 1}, "p1", "p5", {}, played(2)}, {{1, 2}, "p2", "p6", {}, played(2)},
                    {{1, 3}, "p3", "p7", {}, played(2)}, {{1, 4}, "p4", "p8", {}, played(2)},
                    {{2, 1}, "p1", "p3", {}, played(2)}, {{2, 2}, "p2", "p4", {}, played(2)},
                    {{2, 3}, "p5", "p7", {}, played(2)}, {{2, 4}, "p6", "p8", {}, played(2)}};
  const auto do_leaders_meet = [&] {
    const PairingRecord top = scoring::next_round(event).at(0);
    return top.seats("p1") && top.seats("p2");
  };
  CHECK(do_leaders_meet());
  event.header.rounds = 4;
  CHECK(!do_leaders_meet());
}

TEST_CASE("the bye goes to the last of those who came, and not to a no-show") {
  EventRecord event = swiss_of(5, 3);
  event.pairings = {{{1, 1}, "p1", "p3", {}, played(1)},
                    {{1, 2}, "p2", "p4", {}, no_show(Side::red)},
                    {{1, 3}, "p5", {}, {}, played(2)}};
  CHECK(scoring::swiss_round(event).back().red == "p3");
}

TEST_CASE("a first Swiss round has the upper half against the lower, and a bye for the last") {
  std::vector<std::set<EntrantId>> boards;
  for (const auto& [red, blue] : scoring::swiss_round(event_of(EventFormat::swiss, 7)))
    boards.push_back({red, blue.value_or(red)});
  CHECK(boards ==
        std::vector<std::set<EntrantId>>{{"p1", "p4"}, {"p2", "p5"}, {"p3", "p6"}, {"p7"}});
}

TEST_CASE("two no-shows running withdraw a player, who gets two more after returning") {
  EventRecord event = event_of(EventFormat::swiss, 8);
  const auto without_p1 = [](const PairingRecord& game) {
    return game.seats("p1") ? no_show(other(game.side_of("p1"))) : played(1);
  };
  for (int round = 1; round <= 4; ++round) {
    pair_next_round(event);
    play_round(event, without_p1);
    CHECK(event.entrants[0].is_present() == (round % 2 == 1));
    if (round == 2) event.entrants[0] = {.id = "p1", .seed = 1, .entered_in = 2};
  }
}

}  // namespace
}  // namespace battisi::test::swiss
