// The arena's players, and the trainer.
#include <doctest/doctest.h>

#include <cmath>
#include <fstream>

#include "ai/lab/fit.hpp"
#include "ai/lab/player.hpp"
#include "ai/lab/weights_file.hpp"
#include "battisi/engine/notation.hpp"
#include "tests/support/tables.hpp"

namespace battisi::test {
namespace {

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
