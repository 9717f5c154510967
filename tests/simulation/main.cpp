// Runs the simulation from one seed after another until enough games have ended.
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "server/flags/command.hpp"
#include "tests/simulation/simulation.hpp"

namespace battisi::test {
namespace {

using Advice = std::array<char, 96>;

// Where a signal's handler can find it.
Advice& advice() {
  static Advice text{};
  return text;
}

// A failed assertion or a stray pointer must name its seed too. A sanitizer's handler is left
// alone.
void advise_on_fatal_signals() {
  struct sigaction advise{};
  advise.sa_handler = [](int /*signal*/) {
    [[maybe_unused]] const auto written =
        ::write(STDOUT_FILENO, advice().data(), std::strlen(advice().data()));
  };
  advise.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGABRT, SIGSEGV}) {
    struct sigaction before{};
    ::sigaction(signal, nullptr, &before);
    if (before.sa_handler == SIG_DFL) ::sigaction(signal, &advise, nullptr);
  }
}

int run(std::uint64_t first_seed, std::uint64_t games, bool is_traced) {
  advise_on_fatal_signals();
  Tally tally;
  std::uint64_t seed = first_seed;
  for (; tally.games < games; ++seed) {
    std::snprintf(advice().data(), advice().size(),
                  "replay with: simulate --seed %s --games 1 --trace\n",
                  std::to_string(seed).c_str());
    try {
      simulate(seed, is_traced, tally);
    } catch (const std::exception& broken) {
      std::cout << "BROKEN: " << broken.what() << '\n' << advice().data();
      return 1;
    }
  }
  std::cout << seed - first_seed << " seeds: " << tally.games << " games, " << tally.actions
            << " actions\n";
  for (const auto& [what, count] : tally.faults) std::cout << "  " << what << ' ' << count << '\n';
  for (const auto& [reason, count] : tally.endings)
    std::cout << "  " << name_of(reason) << ' ' << count << '\n';
  for (const auto& [what, count] : tally.club) std::cout << "  " << what << ' ' << count << '\n';
  // A long run that misses one of these has stopped testing it.
  constexpr auto of_the_club =
      words("challenge", "code used", "card used", "cookie used", "step_down", "organise", "ban",
            "merge", "rename", "result", "pause", "time", "review", "export", "draw judged",
            "swiss", "round-robin", "knockout", "event_result", "event_reopen", "standings checked",
            "rating_history checked");
  constexpr auto faults =
      words("crashes", "clean stops", "shared commits", "failed saves", "rejected saves",
            "failed searches", "dropped links", "line_too_long", "rate_limited", "timeout",
            "replaced", "server_full", "shutting_down", "not reading", "the largest queue");
  bool has_all = tally.endings.size() == all_names<Reason>.size();
  for (const auto what : of_the_club) has_all = has_all && tally.club[std::string{what}] > 0;
  for (const auto what : faults) has_all = has_all && tally.faults[std::string{what}] > 0;
  if (games < 40000 || has_all) return 0;
  std::cout << "BROKEN: an ending, a fault or one of the club's requests never came up\n";
  return 1;
}

}  // namespace
}  // namespace battisi::test

int main(int argc, char** argv) {
  namespace flags = battisi::flags;
  constexpr std::int64_t most = 1000000000000;
  std::uint64_t seed = 1;
  std::uint64_t games = 1000;
  bool is_traced = false;
  const flags::Command program{
      .name = "simulate",
      .help = "Check the daemon's promises under seeded faults.",
      .options = {{"--seed", "N", "The first seed", flags::number(seed, 0, most)},
                  {"--games", "N", "Stop after this many games", flags::number(games, 1, most)},
                  {"--trace", "", "Print the wire, the disk and the log",
                   flags::turn_on(is_traced)}},
      .run = [&] { return battisi::test::run(seed, games, is_traced); }};
  return flags::run(program, argc, argv);
}
