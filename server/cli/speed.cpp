// `battisi perft` and `bench`: counts that check the generator and the search, and their speed.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <memory>

#include "ai/bench.hpp"
#include "battisi/engine/notation.hpp"
#include "server/cli/commands.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

constexpr int deepest_perft = 20;

struct PerftOptions {
  int depth = 0;
  std::optional<Position> position;
  Rules rules;
  bool json = false;
};

struct TimedCount {
  std::uint64_t count;
  std::int64_t ms;
  std::int64_t per_second;
};

TimedCount timed(const std::function<std::uint64_t()>& work) {
  const auto began = std::chrono::steady_clock::now();
  const std::uint64_t count = work();
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  return {count, std::chrono::round<std::chrono::milliseconds>(took).count(),
          static_cast<std::int64_t>(static_cast<double>(count) / std::max(took.count(), 1e-9))};
}

int run_perft(const PerftOptions& options) {
  const Position position = options.position.value_or(opening_under(options.rules));
  const auto [turns, ms, speed] =
      timed([&] { return perft(position, options.rules, options.depth); });
  if (options.json) {
    terminal::print_json({{"depth", options.depth}, {"turns", turns}, {"ms", ms}});
    return 0;
  }
  if (ms > 0) std::cout << ms << " ms, " << speed / 1'000'000 << " million turns a second\n";
  std::cout << turns << '\n';
  return 0;
}

int run_bench(bool json) {
  const auto [nodes, ms, speed] = timed(ai::run_bench);
  if (json) {
    terminal::print_json({{"nodes", nodes}, {"ms", ms}, {"nodes_per_second", speed}});
  } else {
    std::cout << ms << " ms, " << speed << " nodes a second\n" << nodes << " nodes\n";
  }
  if (nodes == ai::bench_nodes) return 0;
  std::cerr << "battisi: this build's Guru plays differently: the count should be "
            << ai::bench_nodes << '\n';
  return flags::exit_failure;
}

}  // namespace

flags::Command perft_command() {
  const auto options = std::make_shared<PerftOptions>();
  return {.name = "perft",
          .help = "Count the ways to play DEPTH whole turns",
          .options = {{"DEPTH", "", "Turns to play",
                       flags::number(options->depth, 0, deepest_perft), flags::Occurs::required},
                      {"--position", "P", "Start here instead of at the opening",
                       flags::parsed(options->position, parse_position)},
                      {"--rules", "R", "Such as forced_capture,capture_target=8",
                       flags::parsed(options->rules, parse_rules)},
                      flags::json_option(options->json, "Print one JSON object")},
          .run = [options] { return run_perft(*options); }};
}

flags::Command bench_command() {
  const auto json = std::make_shared<bool>(false);
  return {.name = "bench",
          .help = "Time a fixed search of the master level, and check its node count",
          .options = {flags::json_option(*json, "Print one JSON object")},
          .run = [json] { return run_bench(*json); }};
}

}  // namespace battisi::cli
