// The levels master and casual, the network, the time budget and draw offers.
#include <doctest/doctest.h>

#include <set>

#include "ai/guru.hpp"
#include "ai/history.hpp"
#include "ai/lab/arena.hpp"
#include "ai/lab/starts.hpp"
#include "ai/openings_file.hpp"
#include "ai/time_budget.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using ai::Level;
using lab::Outcome;

lab::Tally match(std::string_view first, std::string_view second, int pairs,
                 const Rules& rules = {}) {
  lab::Match match{{lab::parse_entrant(first), lab::parse_entrant(second)},
                   ai::read_openings(BATTISI_TEST_DATA "/openings.txt", Rules{}, 10'000)};
  match.rules = rules;
  match.openings.resize(static_cast<std::size_t>(pairs));
  lab::Tally tally;
  lab::play_match(match, [&](const lab::PlayedPair& pair) {
    tally.add(pair.scored);
    return true;
  });
  return tally;
}

TEST_CASE("master plays legally under every rule option, in mid-chain too") {
  ai::Guru guru;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Rules rules = seed % 4 == 0 ? Rules{} : random_rules(random);
    const Game game = random_game(random, rules, random.between(0, 200));
    if (game.state().result()) continue;
    const auto nodes = static_cast<std::uint64_t>(random.between(1, 1000));
    const ai::Question question{game.state(), Level::master,        seed,
                                nodes,        ai::history_of(game), shared_tables()};
    CHECK(game.state().actions_of(guru.think(question).path));
  }
}

TEST_CASE("master heeds the first stop, even among 317,906 turns") {
  for (const Position& position : {*parse_position(thicket), Position::opening()}) {
    const State state{position, {}};
    int polls = 0;
    const ai::Answer stopped =
        ai::Guru{}.think({state, Level::master}, [&] { return ++polls > 0; });
    CHECK(polls == 1);
    CHECK(stopped.nodes < 3000);
    CHECK(state.actions_of(stopped.path));
  }
}

TEST_CASE("master's turn depends on its question alone, and seeds vary equal turns") {
  ai::Guru used;
  std::set<std::string> reached;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Game game;
    for (int turn = 0; turn < 8; ++turn) {
      const ai::Question question{game.state(), Level::master, seed, 2000};
      const Path chosen = used.think(question).path;
      CHECK(chosen == ai::Guru{}.think(question).path);
      REQUIRE_FALSE(game.play_turn(chosen));
    }
    reached.insert(position_text(game.state().position()));
  }
  CHECK(reached.size() >= 4);
}

TEST_CASE("what master proves without tables, the tables confirm") {
  ai::Guru guru;
  Random random{3};
  int proofs = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const int mover = random.between(1, 3);
    Position position = lab::scattered(random, mover, 4 - mover);
    position.quiet = random.between(35, 49);
    if (!is_playable(position, {})) continue;
    CAPTURE(position_text(position));
    // Stopped at any moment, it must not take half a search for a proof.
    const auto nodes = static_cast<std::uint64_t>(random.between(1, trial % 10 == 0 ? 3000 : 30));
    const auto proven = guru.think({{position, {}}, Level::master, 0, nodes}).proven;
    if (!proven) continue;
    CHECK(proven == shared_tables()->probe(position).outcome);
    ++proofs;
  }
  CHECK(proofs > 20);
}

TEST_CASE("master, when ahead, does not return to a position that the game has seen") {
  const Position position = *parse_position("_rrr__rrr_rrrrr...............bbbbb_.b.__..._ r 10");
  ai::Question question{{position, {}}, Level::master, 0, 3000};
  const Path usual = ai::Guru{}.think(question).path;
  question.history = {position.after({usual[0], usual[1]}), {}, {}};
  CHECK(ai::Guru{}.think(question).path != usual);
}

TEST_CASE("master's score favours neither side, and makes a bead about 100") {
  const auto score = [](std::string_view position) {
    return ai::Guru{}.think({{*parse_position(position), {}}, Level::master, 0, 20'000}).score;
  };
  CHECK(std::abs(score("_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ r 0")) < 50);
  CHECK(std::abs(score("_rrr__rrr_rrrrrrrrrr......bbbbbbbbb_bbb__bbb_ r 0") - 120) < 60);
  CHECK(std::abs(score("_rrr__rrr_rrrrrrrrrr......bbbbbbbbb_bbb__bbb_ b 0") + 120) < 60);
}

TEST_CASE("a game's history runs from its last capture") {
  Game game;
  for (const char* turn : {"c4-c5", "c6xc4", "c3xc5", "c7-c6"})
    REQUIRE_FALSE(game.play_turn(path(turn)));
  CHECK(ai::history_of(game) == std::vector{game.turns().back().before.position()});
}

TEST_CASE(
    "a network's score depends neither on the width of the vectors nor on what it saw before") {
  Random random{4};
  for (int run = 0; run < 20; ++run) {
    const ai::Network& network = ai::trained_network(random_rules(random));
    const auto role = static_cast<ai::Role>(random.between(0, 2));
    ai::Accumulator used{network, role};
    for (int trial = 0; trial < 50; ++trial) {
      const Position position =
          lab::scattered(random, random.between(1, 16), random.between(1, 16));
      const int turns_left = random.between(1, max_draw_turns);
      ai::Accumulator fresh{network, role};
      CHECK(ai::fastest_inference()(used, position, turns_left) ==
            ai::infer_portably(fresh, position, turns_left));
    }
  }
}

TEST_CASE("a lead of one bead is worth far more where beads are counted at a stall") {
  const auto score = [](std::string_view rules) {
    const State state{*parse_position("_r.r__rrr_rrrrr...............bbbbb_bbb__.b._ r 30"),
                      *parse_rules(rules)};
    return ai::Guru{}.think({state, Level::master, 0, 3000}).score;
  };
  CHECK(score("stall=count") > score("") + 200);
  CHECK(score("forced_capture,stall=count") > score("forced_capture") + 100);
}

TEST_CASE("casual scores 70 to 90% against easy, and loses to medium") {
  const double against_easy = match("casual,nodes=100000", "easy,nodes=100000", 50).score();
  CHECK(against_easy >= 0.7);
  CHECK(against_easy <= 0.9);
  CHECK(match("casual,nodes=100000", "medium,nodes=100000", 5).score() < 0.3);
}

TEST_CASE("up to medium, each level outscores the one listed before it") {
  const auto player = [](std::size_t level) {
    return std::string{all_names<ai::Level>[level]} + ",nodes=100000";
  };
  for (std::size_t level = 1; level <= static_cast<std::size_t>(ai::Level::medium); ++level) {
    CAPTURE(player(level));
    CHECK(match(player(level), player(level - 1), 50).score() > 0.55);
  }
}

TEST_CASE("no level's oversight is a senseless gift") {
  for (const Level level : {Level::learner, Level::steady, Level::skilled, Level::expert}) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      // c4-c5 would lose that bead, and then b4, for nothing.
      const State state{*parse_position("_r..__..._......rrbb.......b......._...__..b_ r 0"),
                        {.forced_chain = seed % 2 == 0}};
      CHECK(path_text(ai::Guru{}.think({state, level, seed}).path) != "c4-c5");
    }
  }
}

TEST_CASE("master beats hard at equal nodes, even without tables") {
  const lab::Tally tally = match("master,nodes=2000", "hard,nodes=2000", 5);
  CHECK(tally.games(Outcome::won) >= 5);
  CHECK(tally.games(Outcome::lost) == 0);
}

TEST_CASE("where beads are counted, pressing a weaker but careful opponent wins more games") {
  const auto wins = [](std::string_view player) {
    return match(player, "master,nodes=500,role=equal", 50, {.stall = Stall::count})
        .games(Outcome::won);
  };
  CHECK(wins("master,nodes=2000") > wins("master,nodes=2000,role=equal"));
}

TEST_CASE("the time for a turn follows the clock, and never uses it up") {
  const Position position = Position::opening();
  CHECK(ai::time_for_turn(position, {1h}, 2s) == 2s);
  CHECK(ai::time_for_turn(position, {0ms, 5s}, 2s) == 1ms);
  CHECK(ai::time_for_turn(position, {200ms, 5s}, 2s) <= 50ms);
  CHECK(ai::time_for_turn(position, {10s, 1s}, 2s) > ai::time_for_turn(position, {10s}, 2s));
  std::chrono::milliseconds left = 1min;
  for (int turn = 0; turn < 300; ++turn) left -= ai::time_for_turn(position, {left}, 2s) + 5ms;
  CHECK(left > 1s);
}

bool accepts_draw(std::string_view position, Side guru, std::string_view rules = "") {
  const State state{*parse_position(position), *parse_rules(rules)};
  return ai::Guru{}.accepts_draw({.state = state, .tables = shared_tables()}, guru);
}

TEST_CASE("a draw is refused with a chain of three at hand, and taken by the side that faces it") {
  const std::string_view position = "_rrr__rrr_rr.rrr.rrrr..rbbb.bbbbbbb_bb.__bbb_ b 2";
  CHECK_FALSE(accepts_draw(position, Side::blue));
  CHECK(accepts_draw(position, Side::red));
}

TEST_CASE("a draw is judged alike whether or not the Guru is to move") {
  for (const std::string turn : {" r 0", " b 0"}) {
    const std::string level = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_" + turn;
    const std::string red_leads = "_rrr__rrr_rrrrrrrrrr......bbbbbbbbb_bbb__bbb_" + turn;
    for (const char* rules : {"", "stall=count"}) {
      CHECK(accepts_draw(level, Side::red, rules));
      CHECK_FALSE(accepts_draw(red_leads, Side::red, rules));
      CHECK(accepts_draw(red_leads, Side::blue, rules));
    }
  }
}

TEST_CASE("a draw is taken with a lead that cannot win, and refused in the middle of a chain") {
  const std::string_view out_of_time = "_rrr__..._........................._...__..b_ r 45";
  CHECK(accepts_draw(out_of_time, Side::red));
  CHECK_FALSE(accepts_draw(out_of_time, Side::red, "stall=count"));

  const State taken = *State{
      drawn(R"(
    .   .   .
      . . .
    r . . . r
    b . . . .
    . . . . .
    b . . . .
    . b . . .
      . . .
    .   .   b )"),
      {}}.after(hop("a3-a5"));
  REQUIRE(taken.chain());
  CHECK_FALSE(ai::Guru{}.accepts_draw({taken}, Side::red));
}

}  // namespace
}  // namespace battisi::test
