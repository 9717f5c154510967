// Where the result is no longer in doubt, master still plays as a person would.
#include <doctest/doctest.h>

#include <vector>

#include "ai/lab/starts.hpp"
#include "ai/lab/won_endings.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace battisi::test {
namespace {

Position after_masters_turn(const Position& position) {
  Game game{position, {}};
  const ai::Question question{game.state(), ai::Level::master, 0, 2000, {}, shared_tables()};
  REQUIRE_FALSE(game.play_turn(ai::Guru{}.think(question).path));
  return game.state().position();
}

TEST_CASE("master catches a lone bead and keeps its own, within the tables and just beyond them") {
  int lost_a_bead = 0;
  for (const int beads : {shared_tables()->beads() - 1, shared_tables()->beads()}) {
    const lab::EndingsPlayed played = lab::play_won_endings(
        {lab::parse_entrant("master,nodes=5000"), lab::parse_entrant("master,nodes=300"),
         shared_tables(), beads, 1, 10});
    CHECK(played.won == 10);
    lost_a_bead += played.lost_a_bead;
  }
  CHECK(lost_a_bead <= 2);
}

// Both sides are told only the position and the same seed, as `battisi analyse` is.
Position played_without_history(const Position& start) {
  ai::Guru guru;
  Game game{start, {}};
  while (!game.state().result()) {
    const bool takes = game.state().turn() == Side::blue && game.state().position().jumpers() != 0;
    const ai::Level level = takes ? ai::Level::greedy : ai::Level::master;
    const std::uint64_t nodes = game.state().turn() == Side::red ? 20'000 : 2000;
    REQUIRE_FALSE(
        game.play_turn(guru.think({game.state(), level, 0, nodes, {}, shared_tables()}).path));
  }
  CHECK(game.state().result()->winner == Side::red);
  return game.state().position();
}

TEST_CASE("told no history, master neither goes in circles in a won ending nor gives a bead away") {
  // The tables reach this one only with BATTISI_TEST_BEADS=6.
  std::vector starts{*parse_position("_...__..._.....r........b..r......._...__rrr_ r 0")};
  for (Random random{11}; starts.size() < 12;) {
    const Position start = lab::scattered(random, shared_tables()->beads() - 1, 1);
    if (lab::is_calm(start)) starts.push_back(start);
  }
  int lost = 0;
  for (const Position& start : starts) {
    CAPTURE(position_text(start));
    const Position end = played_without_history(start);
    lost += count(start.mover) - count(end.beads(Side::red));
    if (start == starts[0]) CHECK(lost == 0);
  }
  CHECK(lost <= 1);
}

TEST_CASE("in a drawn ending master leaves no bead hanging, even to put off the draw") {
  Random random{9};
  for (int tried = 0; tried < 60;) {
    Position position = lab::scattered(random, 2, 1);
    position.quiet = random.between(40, 48);
    if (!lab::is_calm(position)) continue;
    if (shared_tables()->probe(position).outcome != ai::Proven::draw) continue;
    CAPTURE(position_text(position));
    CHECK(after_masters_turn(position).jumpers() == 0);
    ++tried;
  }
}

TEST_CASE("master's last bead holds out as long as the tables allow") {
  const ai::Tables& tables = *shared_tables();
  Random random{10};
  for (int tried = 0; tried < 40;) {
    const Position position = lab::scattered(random, 1, 3);
    const ai::Ending ending = tables.probe(position);
    if (!lab::is_calm(position) || ending.outcome != ai::Proven::loss) continue;
    CAPTURE(position_text(position));
    CHECK(tables.probe(after_masters_turn(position)).turns == ending.turns - 1);
    ++tried;
  }
}

TEST_CASE("master takes a free bead when it is lost, though the tables then see the end") {
  const Position position = drawn(shared_tables()->beads() == 4 ? R"(
    b   b   b
      . . .
    . . . . .
    . . . . .
    . . . . .
    . . b . .
    . . r . .
      . . .
    .   .   . )"
                                                                : R"(
    b   b   b
      . b .
    . . . . .
    . . . . .
    . . . . .
    . . b . .
    . . r . .
      . . .
    .   .   . )");
  CHECK(count(after_masters_turn(position).mover) == count(position.enemy) - 1);
}

}  // namespace
}  // namespace battisi::test
