// The statistics that the arena and contests share, and their openings.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "ai/openings.hpp"
#include "ai/tally.hpp"
#include "battisi/engine/notation.hpp"

namespace battisi::test {
namespace {

using ai::Outcome;

ai::Tally repeated(int times, Outcome first, Outcome second, ai::Tally tally = {}) {
  for (; times > 0; --times) tally.add(first, second);
  return tally;
}

TEST_CASE("three quarters of the points is 191 Elo, in an interval that narrows with more pairs") {
  const auto elo_after = [](int pairs) {
    return repeated(pairs / 2, Outcome::won, Outcome::won,
                    repeated(pairs / 2, Outcome::won, Outcome::lost))
        .elo();
  };
  CHECK(std::lround(elo_after(100).estimate) == 191);
  CHECK(elo_after(100).least == doctest::Approx(148).epsilon(0.01));  // 75% less 1.96 * 2.5%
  CHECK(elo_after(100).most == doctest::Approx(240).epsilon(0.01));
  CHECK(elo_after(1000).least > elo_after(100).least);
}

TEST_CASE("the sequential test accepts wins, rejects draws, and waits on a single pair") {
  const auto ratio = [](int pairs, Outcome outcome) {
    return repeated(pairs, outcome, Outcome::drawn).log_likelihood_ratio(20);
  };
  CHECK(ratio(10, Outcome::won) > ai::sprt_bound);
  CHECK(ratio(50, Outcome::drawn) < -ai::sprt_bound);
  CHECK(std::abs(ratio(1, Outcome::won)) < ai::sprt_bound);
}

TEST_CASE("fitted ratings follow the scores, and a clean sweep has one too") {
  const auto tally = [](int won, int drawn) {
    ai::Tally made;
    for (int pair = 0; pair < won + drawn; ++pair)
      made.add(Outcome::won, pair < won ? Outcome::won : Outcome::lost);
    return made;
  };
  // Odds of 3 to 1 at each step, and so of 9 to 1 across both.
  const std::vector<ai::Pairing> steps{
      {1, 0, tally(500, 500)}, {2, 1, tally(500, 500)}, {2, 0, tally(800, 200)}};
  const std::vector<double> ratings = ai::fit_ratings(3, steps);
  CHECK(ratings[0] == 0);
  CHECK(ratings[1] == doctest::Approx{191}.epsilon(0.01));
  CHECK(ratings[2] == doctest::Approx{382}.epsilon(0.01));
  CHECK(ai::fit_ratings(2, std::vector<ai::Pairing>{{1, 0, tally(5, 0)}})[1] ==
        doctest::Approx{529}.epsilon(0.01));
}

TEST_CASE("a short sweep has a finite rating, and shows nothing yet") {
  const ai::Elo elo = repeated(2, Outcome::won, Outcome::won).elo();
  CHECK(std::lround(elo.estimate) == 382);  // 4.5 points of 5
  CHECK(elo.least < 0);
  CHECK(elo.most == ai::widest_elo);
}

TEST_CASE("two games that are repeated ten times count as two") {
  const auto game_of = [](const char* turn, Side first, std::optional<Side> winner) {
    Game game;
    REQUIRE_FALSE(game.play_turn(*parse_path(turn)));
    return ai::ScoredGame{game, first, winner};
  };
  const std::array pair{game_of("c4-c5", Side::red, Side::red), game_of("c4-c5", Side::blue, {})};
  ai::Tally tally;
  for (int each = 0; each < 10; ++each) tally.add(pair);
  CHECK(tally.games() == 2);
  CHECK(tally.repeats() == 18);
  CHECK(tally.elo().least == repeated(1, Outcome::won, Outcome::drawn).elo().least);
  CHECK(tally.elo().least < 0);

  tally.add(std::array{pair[0], game_of("b4-b5", Side::blue, {})});
  CHECK(tally.games(Outcome::won) == 1);
  CHECK(tally.games(Outcome::drawn) == 2);
}

// Each opening favours Red by some amount, which ties its two games together.
void add_simulated_pair(ai::Tally& tally, double elo, double draws, Random& random) {
  const auto fraction = [&] { return static_cast<double>(random.next() >> 11) * 0x1p-53; };
  const double wins = 1 / (1 + std::pow(10, -elo / 400)) - draws / 2;
  const double bias = fraction() * std::min(wins, 1 - draws - wins) / 2;
  const auto play = [&](double chance) {
    const double drawn = fraction();
    if (drawn < chance) return Outcome::won;
    return drawn < chance + draws ? Outcome::drawn : Outcome::lost;
  };
  const Outcome as_red = play(wins + bias);
  tally.add(as_red, play(wins - bias));
}

// Bots draw few games where beads are counted, and good ones draw most under the standard rules.
TEST_CASE("the sequential test errs about once in twenty, either way") {
  constexpr int matches = 1000;
  Random random{1};
  for (const auto& [elo, draws] :
       {std::pair{100., .05}, {50., .1}, {50., .4}, {30., .75}, {15., .9}}) {
    for (const bool is_stronger : {false, true}) {
      int errors = 0;
      for (int match = 0; match < matches; ++match) {
        ai::Tally tally;
        std::optional<bool> verdict;
        for (; !verdict; verdict = tally.is_stronger_by(elo))
          add_simulated_pair(tally, is_stronger ? elo : 0, draws, random);
        errors += verdict != is_stronger ? 1 : 0;
      }
      INFO(elo, " Elo, draws ", draws, ", stronger ", is_stronger);
      CHECK(errors > matches * 0.025);
      CHECK(errors < matches * 0.07);
    }
  }
}

TEST_CASE("equal players are seldom told apart, however short the match") {
  constexpr int matches = 2000;
  Random random{2};
  for (const int pairs : {1, 2, 3, 5, 10, 50}) {
    int errors = 0;
    for (int match = 0; match < matches; ++match) {
      ai::Tally tally;
      for (int pair = 0; pair < pairs; ++pair) add_simulated_pair(tally, 0, 0.05, random);
      errors += tally.elo().least > 0 || tally.elo().most < 0 ? 1 : 0;
    }
    INFO(pairs, " pairs");
    CHECK(errors < matches * 0.065);
  }
}

TEST_CASE("a player is rated among known ones, whatever those scored against each other") {
  const std::vector<ai::Meeting> meetings{{0, 1, 100, 50}, {2, 0, 100, 75}, {2, 1, 100, 25}};
  const std::vector<ai::Elo> ratings = ai::ratings_among({{0, 600}, {1, 982}}, 3, meetings);
  CHECK(ratings[1].least == doctest::Approx{982});
  CHECK(ratings[2].estimate == doctest::Approx{791});
  CHECK(ratings[2].most == doctest::Approx{791 + 55.6}.epsilon(0.001));  // 1.96 * 173.7 / √37.5
}

TEST_CASE("there are fresh openings for the longest match, and the first stay the same") {
  const std::vector<Position> openings = ai::fresh_openings(1, 10'000);
  std::set<std::pair<Bitboard, Bitboard>> distinct;
  for (const Position& each : openings) distinct.emplace(each.mover, each.enemy);
  CHECK(distinct.size() == 10'000);
  CHECK(std::ranges::all_of(openings, [](const Position& each) {
    return ai::is_calm(each) && count(each.mover | each.enemy) == 32 && each.turn == Side::red;
  }));
  Random random{1};  // As a contest of the release chose them, which must be able to go on.
  std::vector<Position> released;
  while (released.size() < 50) {
    const Position next = ai::level_opening(random);
    if (std::ranges::find(released, next) == released.end()) released.push_back(next);
  }
  CHECK(std::ranges::equal(released, std::span{openings}.first(50)));
}

}  // namespace
}  // namespace battisi::test
