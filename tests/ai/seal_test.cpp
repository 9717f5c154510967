// The proof that the game is a draw, and what the Guru makes of a sealed wing.
#include <doctest/doctest.h>

#include <set>
#include <vector>

#include "ai/guru.hpp"
#include "ai/lab/seal_check.hpp"
#include "ai/lab/starts.hpp"
#include "ai/lab/wall_search.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

std::string flaw_of(const lab::Strategy& strategy) {
  return lab::find_flaw(strategy).value_or(Problem{"none"}).message;
}

TEST_CASE("Red's strategy passes the checker, and fails it once it is spoiled in any way") {
  lab::Strategy strategy = *lab::find_seal_strategy(Side::red, 4);
  CHECK(flaw_of(strategy) == "none");
  const std::pair start{Position::opening().mover, Position::opening().enemy};
  std::vector<ai::Fortress> walls(ai::fortresses.begin(), ai::fortresses.end());
  std::string expected;
  SUBCASE("a reply has no answer") {
    strategy.plays.erase(std::prev(strategy.plays.end()));
    expected = "no turn to play";
  }
  SUBCASE("an illegal turn") {
    strategy.plays[start] = path("c3-c4");
    expected = "c4";
  }
  SUBCASE("a turn too few") {
    --strategy.turns;
    expected = "used up";
  }
  SUBCASE("a wall without its flank") {
    walls[0].wall ^= parse_path("b3-c3")->front().mask();
    strategy.fortresses = walls;
    expected = "does not hold";
  }
  CAPTURE(flaw_of(strategy));
  CHECK(flaw_of(strategy).find(expected) != std::string::npos);
}

TEST_CASE("the Guru knows every wall of up to eight beads") {
  const auto set_of = [](const auto& fortresses) {
    std::set<std::pair<Bitboard, Bitboard>> all;
    for (const auto [wall, room] : fortresses) all.emplace(wall, room);
    return all;
  };
  CHECK(set_of(lab::find_fortresses(8)) == set_of(ai::fortresses));
}

// Red has six beads in a seal, and Blue all sixteen.
constexpr std::string_view sealed_six = "_r..__rrr_.rr............bbbbbbbbbb_bbb__bbb_";

State state_of(std::string_view board, std::string_view turn, std::string_view rules = "") {
  return {*parse_position(std::string{board} + ' ' + std::string{turn} + " 0"),
          *parse_rules(rules)};
}

ai::Answer masters_answer(const State& state, std::uint64_t nodes = 20'000) {
  return ai::Guru{}.think({state, ai::Level::master, 0, nodes});
}

TEST_CASE("a seal of six is a draw in scores and offers, in just the rule sets where it holds") {
  for (const char* rules : {"", "forced_chain", "draw_turns=200", "capture_target=11"}) {
    CAPTURE(rules);
    for (const char* turn : {"r", "b"}) {
      const State state = state_of(sealed_six, turn, rules);
      CHECK(masters_answer(state).score == 0);
      CHECK(masters_answer(state).rests_on_seal);
      CHECK(ai::Guru{}.accepts_draw({state}, Side::blue));
    }
  }
  for (const char* rules : {"forced_capture", "stall=count"}) {
    CAPTURE(rules);
    const State state = state_of(sealed_six, "b", rules);
    CHECK(masters_answer(state).score > 500);
    CHECK_FALSE(ai::Guru{}.accepts_draw({state}, Side::blue));
  }
}

TEST_CASE("a seal holds only if the beads in it are enough, should all the others fall") {
  const auto holds = [](std::string_view board, std::string_view rules) {
    const State state = state_of(board, "b", rules);
    return ai::cannot_lose(state.position(), Side::red, state.rules());
  };
  const std::string_view six_and_two = "_r..__rrr_.rr.......r...r.....bbbbb_b.b__..._";
  const std::string_view seven = "_rr.__rrr_.rr.................bbbbb_b.b__..._";
  for (const char* rules : {"capture_target=10", "stall=count"}) {
    CHECK_FALSE(holds(six_and_two, rules));
    CHECK(holds(seven, rules));
  }
  CHECK_FALSE(holds("_rrr__rrr_.rr.................bbbbb_b.b__..._", ""));  // It has no step.
  CHECK_FALSE(holds("_r.b__rrr_.rr.................bbbbb_b.b__..._", ""));
  CHECK(holds("_bbb__..._......................rr._rrr__..r_", ""));  // In the far wing.
}

TEST_CASE("two seals are a proven draw") {
  const State state = state_of("_r..__rrr_.rr...............bbbbbbb_bbb__b.b_", "r");
  CHECK(masters_answer(state).proven == ai::Proven::draw);
  CHECK_FALSE(masters_answer(state_of(sealed_six, "r")).proven);
}

TEST_CASE("whatever the enemy plays, a side that cannot lose keeps its seal and the game") {
  Random random{13};
  for (int games = 0; games < 100;) {
    const ai::Fortress& fortress = random.pick(ai::fortresses);
    Position start = lab::scattered(random, 16, 3);
    start.mover &= ~(fortress.wall | fortress.room);
    start.enemy |= fortress.wall;
    const Rules rules = random_rules(random);
    if (!is_playable(start, rules) || !ai::cannot_lose(start, Side::blue, rules)) continue;
    ++games;
    Game game{start, rules};
    const auto stays_sealed = [&](Hop hop) {
      return !hop.over() &&
             ai::cannot_lose(game.state().after({hop})->position(), Side::blue, rules);
    };
    while (!game.state().result()) {
      const std::vector<Hop> hops = game.state().legal_hops();
      const auto found =
          game.state().turn() == Side::blue
              ? std::ranges::find_if(hops, stays_sealed)
              : std::ranges::find_if(hops, [](Hop hop) { return hop.over().has_value(); });
      REQUIRE((found != hops.end() || game.state().turn() == Side::red));
      REQUIRE_FALSE(game.play({found != hops.end() ? *found : random.pick(hops)}));
    }
    CHECK(game.state().result()->winner != Side::red);
  }
}

TEST_CASE("far behind, master seals its wing and keeps it so against master") {
  Game game{state_of("_rrr__rrr_..r.................bbbbb_bbb__bbb_", "r").position(), {}};
  while (!game.state().result()) {
    REQUIRE_FALSE(game.play_turn(masters_answer(game.state(), 10'000).path));
    if (game.turns().size() == 20) CHECK(ai::cannot_lose(game.state().position(), Side::red, {}));
  }
  CHECK_FALSE(game.state().result()->winner);
}

TEST_CASE("far ahead, master prevents a seal") {
  // Red threatens e3-d3.
  const State state = state_of("_r..__rrr_..r.r...b.b.b......b....b_bbb__bbb_", "b");
  CHECK(masters_answer(state).score > 300);
  Game game{state.position(), {}};
  REQUIRE_FALSE(game.play_turn(masters_answer(state).path));
  for_each_turn(game.state().position(), {}, [&](Move reply) {
    CHECK_FALSE(ai::cannot_lose(game.state().position().after(reply), Side::red, {}));
  });
}

}  // namespace
}  // namespace battisi::test
