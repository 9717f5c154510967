// `battisi bench`: a fixed search's node count, and how fast this machine does it.
#include "ai/bench.hpp"

#include <chrono>
#include <iostream>
#include <memory>

#include "server/cli/commands.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

int run_bench(bool json) {
  const auto began = std::chrono::steady_clock::now();
  const std::uint64_t nodes = ai::run_bench();
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  const auto ms = std::chrono::round<std::chrono::milliseconds>(took).count();
  const auto speed = static_cast<long>(static_cast<double>(nodes) / took.count());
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

flags::Command bench_command() {
  const auto json = std::make_shared<bool>(false);
  return {.name = "bench",
          .help = "Time a fixed search of the master level, and check its node count",
          .options = {flags::json_option(*json, "Print one JSON object")},
          .run = [json] { return run_bench(*json); }};
}

}  // namespace battisi::cli
