// The arena's statistics and players, and the trainer.
#include <doctest/doctest.h>

#include <cmath>
#include <fstream>

#include "ai/lab/fit.hpp"
#include "ai/lab/player.hpp"
#include "ai/lab/tally.hpp"
#include "ai/lab/weights_file.hpp"
#include "battisi/engine/notation.hpp"
#include "tests/support/tables.hpp"

namespace battisi::test {
namespace {

using lab::Outcome;

lab::Tally repeated(int times, Outcome first, Outcome second, lab::Tally tally = {}) {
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
  CHECK(ratio(10, Outcome::won) > lab::sprt_bound);
  CHECK(ratio(50, Outcome::drawn) < -lab::sprt_bound);
  CHECK(std::abs(ratio(1, Outcome::won)) < lab::sprt_bound);
}

TEST_CASE("fitted ratings follow the scores, and a clean sweep has one too") {
  const auto tally = [](int won, int drawn) {
    lab::Tally made;
    for (int pair = 0; pair < won + drawn; ++pair)
      made.add(Outcome::won, pair < won ? Outcome::won : Outcome::lost);
    return made;
  };
  // Odds of 3 to 1 at each step, and so of 9 to 1 across both.
  const std::vector<lab::Pairing> steps{
      {1, 0, tally(500, 500)}, {2, 1, tally(500, 500)}, {2, 0, tally(800, 200)}};
  const std::vector<double> ratings = lab::fit_ratings(3, steps);
  CHECK(ratings[0] == 0);
  CHECK(ratings[1] == doctest::Approx{191}.epsilon(0.01));
  CHECK(ratings[2] == doctest::Approx{382}.epsilon(0.01));
  CHECK(lab::fit_ratings(2, std::vector<lab::Pairing>{{1, 0, tally(5, 0)}})[1] ==
        doctest::Approx{529}.epsilon(0.01));
}

TEST_CASE("a player's settings are read, and wrong ones are named") {
  const lab::Entrant entrant = lab::parse_entrant("hard,nodes=400000");
  CHECK(entrant.level == ai::Level::hard);
  CHECK(entrant.nodes == 400000);
  CHECK_FALSE(entrant.time);
  CHECK_THROWS_WITH(lab::parse_entrant("hard,node=4"), doctest::Contains("node"));
  CHECK_THROWS_WITH(lab::parse_entrant("hard,ms=0"), doctest::Contains("from 1 to"));
  CHECK_THROWS_WITH(lab::parse_entrant("wizard"), doctest::Contains("master"));
}

TEST_CASE("fitting lowers the error, and the integer network agrees with the fitted one") {
  lab::SelfPlay plan{&ai::trained_network({}), shared_tables(), 12, 50, 1, 7};
  const std::vector<lab::Sample> samples = lab::play_for_samples(plan);
  plan.threads = 3;
  CHECK(lab::play_for_samples(plan).size() == samples.size());

  Random random{5};
  lab::Fitter fitter{random};
  const double before = fitter.error(samples);
  fitter.fit(samples, 20'000, 0.03F, random);
  CHECK(fitter.error(samples) < before / 2);

  const auto network = fitter.rounded();
  std::vector<lab::Sample> inferred = samples;
  for (auto& [position, role, value] : inferred) {
    ai::Accumulator accumulator{*network, role};
    const int score = ai::infer_portably(accumulator, position, 50 - position.quiet);
    value = std::tanh(static_cast<float>(score) / ai::score_scale);
  }
  CHECK(fitter.error(inferred) < 1e-3);
}

TEST_CASE("where beads are counted, self-play labels a lead at the stall as a win") {
  const lab::SelfPlay plan{&ai::trained_network({}), nullptr, 20, 50, 1, 7,
                           {.stall = Stall::count},  1,       200};
  int leads = 0;
  for (const auto& [position, role, value] : lab::play_for_samples(plan)) {
    if (position.quiet != 49 || position.jumpers() != 0 || ai::lead_of(position) == 0) continue;
    CHECK(value * static_cast<float>(ai::lead_of(position)) > 0.9F);
    ++leads;
  }
  CHECK(leads > 0);
}

TEST_CASE("another program's answer is read, and a program that fails is named") {
  const auto ask = [](const std::string& script) {
    return lab::OutsideProgram{{"/bin/sh", "-c", "read position; " + script},
                               std::chrono::seconds{60}}
        .ask(Position::opening());
  };
  const ai::Answer answer = ask(R"(echo '{"nodes": 7, "path": [17, 22]}')");
  CHECK(path_text(answer.path) == "c4-c5");
  CHECK(answer.nodes == 7);
  CHECK_THROWS_WITH(ask("exit"), "/bin/sh ended without an answer");
  CHECK_THROWS_WITH(ask(R"(echo '{"error":"no"}')"), doctest::Contains("gave no turn"));
  CHECK_THROWS_WITH(ask(R"(echo '{"path":[17,99]}')"), doctest::Contains("gave no turn"));
  CHECK_THROWS_WITH(ask(R"(echo '{"pv":{"path":[17,22]}}')"), doctest::Contains("gave no turn"));
  CHECK_THROWS_WITH(ask("printf %9000s"), doctest::Contains("too long"));
  // Under qemu, posix_spawn succeeds and it is the child that fails.
  CHECK_THROWS_WITH(lab::OutsideProgram({"/no/such/program"}, {}).ask({}),
                    doctest::Contains("/no/such/program"));
  CHECK_THROWS_WITH(lab::OutsideProgram({"/bin/cat"}, {}).ask({}), doctest::Contains("in time"));
}

TEST_CASE("weights survive their file, and a short file is refused") {
  const TableFolder folder{2};
  const auto file = folder.path() / "weights.inc";
  lab::write_weights(file, ai::trained_network({}));
  CHECK((lab::read_weights(file)->weights == ai::trained_network({}).weights));
  std::filesystem::resize_file(file, 5000);
  CHECK_THROWS_WITH(lab::read_weights(file), doctest::Contains("missing or out of range"));
}

}  // namespace
}  // namespace battisi::test
