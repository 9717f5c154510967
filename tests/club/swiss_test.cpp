// Swiss pairings against a search of all pairings, by the rules in docs/events.md.
#include <doctest/doctest.h>

#include <algorithm>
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
      }
    }
  }
  return pasts;
}

// Second byes, too much of a side, squared differences and sides not due. The least is the best.
using Faults = std::array<int, 4>;

Faults operator+(Faults sum, const Faults& more) {
  for (std::size_t rule = 0; rule < sum.size(); ++rule) sum[rule] += more[rule];
  return sum;
}

Faults faults_of_seat(const Past& past, char side) {
  const auto surplus = 2 * std::ranges::count(past.sides, side) - std::ssize(past.sides);
  const bool is_too_much = surplus >= 2 || past.sides.ends_with(std::string(2, side));
  const bool is_not_due = surplus > 0 || (surplus == 0 && past.sides.ends_with(side));
  return {0, is_too_much, 0, is_not_due};
}

Faults faults_of_board(const Past& red, const Past& blue) {
  const int gap = red.halves - blue.halves;
  return faults_of_seat(red, 'r') + faults_of_seat(blue, 'b') + Faults{0, 0, gap * gap, 0};
}

Faults faults_of_bye(const Past& past, const std::vector<Past>& all) {
  const int gap = past.halves - (std::ranges::min(all, {}, &Past::halves).halves - 2);
  return {past.had_bye, 0, gap * gap, 0};
}

// `left` has a bit for each who is not paired yet. The first of them takes the bye, or anyone.
std::optional<Faults> least_faults(const std::vector<Past>& all, unsigned left) {
  if (left == 0) return Faults{};
  const auto first = static_cast<unsigned>(std::countr_zero(left));
  const unsigned others = left & (left - 1);
  std::optional<Faults> least;
  const auto consider = [&](const Faults& own, unsigned rest) {
    const auto more = least_faults(all, rest);
    if (more && (!least || own + *more < *least)) least = own + *more;
  };
  if (std::popcount(left) % 2 == 1) consider(faults_of_bye(all[first], all), others);
  for (unsigned other = first + 1; other < all.size(); ++other) {
    if ((others >> other & 1) == 0 || all[first].met.contains(all[other].id)) continue;
    consider(
        std::min(faults_of_board(all[first], all[other]), faults_of_board(all[other], all[first])),
        others ^ 1U << other);
  }
  return least;
}

// Gives whether a round was left.
bool check_round(const EventRecord& event) {
  const std::vector<Past> all = pasts_in(event);
  const auto least = all.size() < 2 ? std::nullopt : least_faults(all, (1U << all.size()) - 1);
  const std::vector<scoring::Meeting> meetings = scoring::swiss_round(event);
  REQUIRE(meetings.empty() == !least);
  if (!least) return false;
  std::multiset<EntrantId> seated;
  const auto seat = [&](const EntrantId& id) -> const Past& {
    seated.insert(id);
    const auto found = std::ranges::find(all, id, &Past::id);
    REQUIRE(found != all.end());
    return *found;
  };
  Faults faults{};
  for (const auto& [red, blue] : meetings) {
    const Past& past = seat(red);
    faults = faults + (blue ? faults_of_board(past, seat(*blue)) : faults_of_bye(past, all));
    CHECK(!past.met.contains(blue.value_or("")));
  }
  CHECK(faults == *least);
  CHECK(meetings.size() == (all.size() + 1) / 2);
  for (const Past& past : all) CHECK(seated.count(past.id) == 1);
  return true;
}

TEST_CASE("a Swiss round is the best of all, with latecomers, leavers, no-shows and byes") {
  Random random{1};
  const auto any_outcome = [&](const PairingRecord& /*game*/) {
    if (!random.one_in(6)) return played(random.between(0, 2));
    records::Outcome outcome{.unplayed = Unplayed::no_show};
    if (!random.one_in(4)) outcome.score[random.pick(both_sides)] = {2};
    return outcome;
  };
  int rounds = 0;
  for (int trial = 0; trial < 150; ++trial) {
    CAPTURE(trial);
    EventRecord event = event_of(EventFormat::swiss, random.between(2, 10));
    for (; event.round() < 12 && check_round(event); ++rounds) {
      pair_next_round(event);
      play_round(event, any_outcome);
      if (event.entrants.size() < 10 && random.one_in(4)) add_entrant(event);
      if (!random.one_in(3)) continue;
      auto& entrant =
          event.entrants[static_cast<std::size_t>(random.next() % event.entrants.size())];
      entrant.membership = entrant.is_present() ? Membership::left : Membership::present;
    }
  }
  CHECK(rounds > 500);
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
    if (!game.seats("p1")) return played(1);
    records::Outcome outcome = played(game.red == "p1" ? 0 : 2);
    outcome.unplayed = Unplayed::no_show;
    return outcome;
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
