// Runs the simulation from one seed after another until enough games have ended.
#include <algorithm>
#include <iostream>

#include "server/flags/command.hpp"
#include "tests/simulation/simulation.hpp"

namespace battisi::test {
namespace {

int run(std::uint64_t first_seed, std::uint64_t games) {
  Tally tally;
  std::uint64_t seed = first_seed;
  for (; tally.games < games; ++seed) {
    try {
      simulate(seed, tally);
    } catch (const std::exception& broken) {
      std::cout << "BROKEN: " << broken.what() << "\nreplay with: simulate --seed " << seed
                << " --games 1\n";
      return 1;
    }
  }
  std::cout << seed - first_seed << " seeds: " << tally.games << " games, " << tally.actions
            << " actions, " << tally.crashes << " crashes, " << tally.failed_saves
            << " failed saves, " << tally.drops << " dropped links\n";
  for (const auto& [reason, count] : tally.endings)
    std::cout << "  " << name_of(reason) << ' ' << count << '\n';
  for (const auto& [what, count] : tally.club) std::cout << "  " << what << ' ' << count << '\n';
  // A long run that misses one of these has stopped testing it.
  constexpr auto of_the_club =
      words("challenge", "code used", "organise", "ban", "merge", "rename", "result", "pause",
            "time", "review", "draw judged", "swiss", "round-robin", "knockout", "event_result",
            "standings checked", "rating_history checked");
  const bool has_all = tally.endings.size() == all_names<Reason>.size() &&
                       std::ranges::all_of(of_the_club, [&](auto what) {
                         return tally.club[std::string{what}] > 0;
                       });
  return games < 10000 || has_all ? 0 : 1;
}

}  // namespace
}  // namespace battisi::test

int main(int argc, char** argv) {
  namespace flags = battisi::flags;
  constexpr std::int64_t most = 1000000000000;
  std::uint64_t seed = 1;
  std::uint64_t games = 1000;
  const flags::Command program{
      .name = "simulate",
      .help = "Check the referee's promises under seeded faults.",
      .options = {{"--seed", "N", "The first seed", flags::number(seed, 0, most)},
                  {"--games", "N", "Stop after this many games", flags::number(games, 1, most)}},
      .run = [&] { return battisi::test::run(seed, games); }};
  return flags::run(program, argc, argv);
}
