// The generator, against known counts and against the validator.
#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

std::string between_marks(const std::string& line, std::string_view before, char after) {
  const auto start = line.find(before) + before.size();
  return line.substr(start, line.find(after, start) - start);
}

// Every whole turn's outcome, found by trying every pair of points on the validator.
void try_everything(const State& state, std::vector<std::string>& outcomes) {
  std::vector<Hop> accepted;
  for (const Point from : PointsOf{all_points}) {
    for (const Point to : PointsOf{from.in(state.position().mover) ? all_points : 0}) {
      const auto next = state.after({Hop{from, to}});
      if (!next) continue;
      accepted.push_back({from, to});
      if (next->chain()) {
        try_everything(*next, outcomes);
      } else {
        outcomes.push_back(position_text(next->position()));
      }
    }
  }
  CHECK(accepted == state.legal_hops());
  if (const auto ended = state.after(Action::end_chain()))
    outcomes.push_back(position_text(ended->position()));
}

TEST_CASE("perft matches every row of the expected values") {
  std::ifstream file{BATTISI_TEST_DATA "/perft.jsonl"};
  int rows = 0;
  for (std::string line; std::getline(file, line); ++rows) {
    CAPTURE(line);
    const Position position = *parse_position(between_marks(line, R"("position": ")", '"'));
    const Rules rules = *parse_rules(between_marks(line, R"("rules": ")", '"'));
    std::istringstream counts{between_marks(line, "[", ']')};
    int depth = 0;
    for (std::string each; std::getline(counts, each, ',');) {
      CHECK(perft(position, rules, ++depth) == std::stoull(each));
    }
    CHECK(depth > 0);
  }
  CHECK(rows == 48);
  CHECK(perft(Position::opening(), {}, 6) == 1383160);
}

TEST_CASE("the generator and the validator agree") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Rules rules = random_rules(random);
    const State state = random_game(random, rules, random.between(0, 120)).state();
    if (state.result() || state.chain()) continue;

    std::vector<std::string> generated;
    for_each_turn(state.position(), rules, [&](Move move) {
      generated.push_back(position_text(state.position().after(move)));
      Game game{state.position(), rules};
      CHECK_FALSE(game.play_turn(route_of(state.position(), move)));
      CHECK(game.state().position() == state.position().after(move));
    });
    std::vector<std::string> validated;
    try_everything(state, validated);
    std::ranges::sort(generated);
    std::ranges::sort(validated);
    CHECK(generated == validated);
  }
}

TEST_CASE("a game's turns replay to the same game") {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Rules rules = random_rules(random);
    const Game game = random_game(random, rules, 10000);
    REQUIRE(game.state().result());
    Game replay{game.start(), rules};
    for (const PlayedTurn& played : game.turns()) {
      REQUIRE_FALSE(replay.play_turn(played.turn.path));
      CHECK(replay.last_turn() == played.turn);
      CHECK(replay.actions().size() == played.first_action + played.actions);
    }
    CHECK(replay.actions() == game.actions());
  }
}

}  // namespace
}  // namespace battisi::test
