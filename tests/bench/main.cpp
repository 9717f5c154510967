// The load benchmark. docs/performance.md has its figures.
#include <sys/resource.h>

#include "server/flags/command.hpp"
#include "tests/bench/scenarios.hpp"

namespace {

void allow_all_descriptors() {
  rlimit descriptors{};
  ::getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
}

template <class Measure>
auto then_succeed(Measure measure) {
  return [measure] {
    measure();
    return 0;
  };
}

}  // namespace

int main(int argc, char** argv) {
  using namespace battisi::bench;
  namespace flags = battisi::flags;
  allow_all_descriptors();

  Load load;
  Load beside_guru{.games = 100, .guru_games = 30, .interval_ms = 200, .seconds = 30};
  const Load beside_script{.games = 100, .interval_ms = 200, .seconds = 600};
  std::filesystem::path data;
  std::string script;
  int sync_ms = 0;
  int archived = 1000000;
  int backed_up = 100000;
  int entrants = 256;
  int rounds = 9;
  const flags::Command program{
      .name = "load",
      .help = "Measure battisid on loopback.",
      .subcommands = {
          {"moves",
           "Games between people, on the daemon and on a bare relay",
           {{"--games", "N", "Games at once", flags::number(load.games, 1, 5000)},
            {"--interval-ms", "N", "Between a game's moves; 0 for full speed",
             flags::number(load.interval_ms, 0, 60000)},
            {"--seconds", "N", "For each server", flags::number(load.seconds, 1, 600)},
            {"--sync-ms", "N", "Make every sync this much slower", flags::number(sync_ms, 0, 1000)},
            {"--websocket", "", "Then play on the daemon again, over WebSockets",
             flags::turn_on(load.websocket)}},
           then_succeed([&] { measure_moves(load, sync_ms); })},
          {"guru",
           "30 games against hard on one worker, beside 100 between people",
           {{"--seconds", "N", "How long", flags::number(beside_guru.seconds, 5, 600)}},
           then_succeed([&] { measure_guru(beside_guru); })},
          {"watchers",
           "One game with 1,000 watchers, on the daemon and on a bare relay",
           {},
           then_succeed([] { measure_watchers(1000); })},
          {"expiry",
           "1,000 tables expire before 1,000 followers of the lobby",
           {},
           then_succeed([] { measure_expiry(1000, 1000); })},
          {"people",
           "1,000 followers of players come back at once; then a name among 100,000",
           {},
           then_succeed([] {
             measure_return(1000);
             measure_finding(100000);
           })},
          {"swiss",
           "A Swiss of programs, through a kill in every round; then its pairing beside other "
           "games",
           {{"--entrants", "N", "An even number", flags::number(entrants, 16, 256)},
            {"--rounds", "N", "Fewer than half of them", flags::number(rounds, 1, 50)}},
           then_succeed([&] {
             measure_swiss(entrants / 2 * 2, rounds);
             measure_pairing(entrants / 2 * 2, rounds);
           })},
          {"correction", "The first of 100,000 rated games is corrected", {}, then_succeed([] {
             measure_correction(100000);
           })},
          {"fairness",
           "How far hard searches beside a stream of cheap searches",
           {},
           then_succeed(measure_fairness)},
          {"beside",
           "100 games between people, while a shell script runs",
           {{"FOLDER", "", "The daemon's data", flags::text(data), flags::Occurs::required},
            {"SCRIPT", "", "For /bin/sh", flags::text(script), flags::Occurs::required}},
           then_succeed([&] { measure_beside(beside_script, data, script); })},
          {"backup",
           "100 games between people, while the daemon makes a backup",
           {{"--games", "N", "Archived games", flags::number(backed_up, 1, 10000000)}},
           then_succeed([&] { measure_backup(beside_script, backed_up); })},
          {"archive",
           "Start-up, list and idling with a large archive",
           {{"--games", "N", "Archived games", flags::number(archived, 1, 10000000)}},
           then_succeed([&] { measure_archive(archived, 10); })}}};
  return flags::run(program, argc, argv);
}
