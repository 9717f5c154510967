// The best few turns of a position, each with its line.
#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <set>

#include "ai/guru.hpp"
#include "ai/lab/starts.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace battisi::test {
namespace {

using ai::Level;

State after_line(State state, const std::vector<Path>& line) {
  for (const Path& turn : line) {
    const auto actions = state.actions_of(turn);
    REQUIRE(actions);
    for (const Action action : *actions) state = *state.after(action);
  }
  return state;
}

TEST_CASE("the best turns differ, come in order and have legal lines, under any rules") {
  ai::Guru guru;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Rules rules = seed % 3 == 0 ? Rules{} : random_rules(random);
    const State state = random_game(random, rules, random.between(0, 150)).state();
    if (state.result()) continue;
    const auto nodes = static_cast<std::uint64_t>(random.between(1, 4000));
    const ai::Question question{state, Level::master, seed, nodes, {}, shared_tables()};
    const int wanted = random.between(1, 6);
    const std::vector<ai::Answer> best = guru.best_turns(question, wanted);
    REQUIRE_FALSE(best.empty());
    CHECK(std::ssize(best) <= wanted);
    if (wanted == 1) CHECK(best[0].path == guru.think(question).path);
    CHECK(std::ranges::is_sorted(best, std::greater{}, &ai::Answer::score));
    std::set<std::string> turns;
    for (const ai::Answer& each : best) {
      CHECK(turns.insert(path_text(each.path)).second);
      CHECK(each.line.at(0) == each.path);
      after_line(state, each.line);
    }
  }
}

TEST_CASE("every turn can be ranked, and a bad one's line shows the capture that punishes it") {
  const State state{*parse_position("_...__..._..........r.b............_...__..._ r 0"), {}};
  const auto best = ai::Guru{}.best_turns({state, Level::master, 0, 5000}, ai::most_lines);
  REQUIRE(best.size() == state.legal_hops().size());
  CHECK_FALSE(best[0].proven);
  const auto blunder = std::ranges::find(best, path("a5-b5"), &ai::Answer::path);
  REQUIRE(blunder != best.end());
  CHECK(blunder->proven == ai::Proven::loss);
  CHECK(blunder->line == std::vector{path("a5-b5"), path("c5xa5")});
}

TEST_CASE("in the tables each turn is proven as they say, and a won line runs to a capture") {
  const ai::Tables& tables = *shared_tables();
  Random random{12};
  for (int tried = 0; tried < 10;) {
    const State state{lab::scattered(random, 2 + tried % 2, 1), {}};
    if (!lab::is_calm(state.position())) continue;
    ++tried;
    const ai::Question question{state, Level::master, 0, 3000, {}, shared_tables()};
    for (const ai::Answer& each : ai::Guru{}.best_turns(question, 3)) {
      const ai::Proven reply = tables.probe(after_line(state, {each.path}).position()).outcome;
      CHECK((each.proven == ai::Proven::win) == (reply == ai::Proven::loss));
      CHECK((each.proven == ai::Proven::draw) == (reply == ai::Proven::draw));
      const State end = after_line(state, each.line);
      if (each.proven == ai::Proven::win) CHECK((end.result() || end.position().quiet == 0));
    }
  }
}

}  // namespace
}  // namespace battisi::test
