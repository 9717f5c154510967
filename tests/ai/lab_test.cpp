// The arena's statistics and the trainer.
#include <doctest/doctest.h>

#include <cmath>
#include <fstream>

#include "ai/lab/fit.hpp"
#include "ai/lab/player.hpp"
#include "ai/lab/tally.hpp"
#include "ai/lab/weights_file.hpp"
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

TEST_CASE("a player's settings are read, and wrong ones are named") {
  const lab::Entrant entrant = lab::parse_entrant("hard,nodes=400000");
  CHECK(entrant.level == ai::Level::hard);
  CHECK(entrant.nodes == 400000);
  CHECK_FALSE(entrant.time);
  CHECK_THROWS_WITH(lab::parse_entrant("hard,node=4"), doctest::Contains("node"));
  CHECK_THROWS_WITH(lab::parse_entrant("hard,ms=0"), doctest::Contains("from 1 to"));
  CHECK_THROWS_WITH(lab::parse_entrant("expert"), doctest::Contains("master"));
}

TEST_CASE("fitting lowers the error, and the integer network agrees with the fitted one") {
  lab::SelfPlay plan{&ai::trained_network(), shared_tables(), 12, 50, 1, 7};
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
    const int score = ai::infer_portably(*network, position, 50 - position.quiet, role);
    value = std::tanh(static_cast<float>(score) / ai::score_scale);
  }
  CHECK(fitter.error(inferred) < 1e-3);
}

TEST_CASE("weights survive their file, and a short file is refused") {
  const TableFolder folder{2};
  const auto file = folder.path() / "weights.inc";
  lab::write_weights(file, ai::trained_network());
  CHECK((lab::read_weights(file)->weights == ai::trained_network().weights));
  std::filesystem::resize_file(file, 5000);
  CHECK_THROWS_WITH(lab::read_weights(file), doctest::Contains("missing or out of range"));
}

}  // namespace
}  // namespace battisi::test
