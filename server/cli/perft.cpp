// `battisi perft`: counts the ways to play some turns, to check and time the generator.
#include <chrono>
#include <iostream>
#include <memory>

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

int run_perft(const PerftOptions& options) {
  const Position position = options.position.value_or(opening_under(options.rules));
  const auto began = std::chrono::steady_clock::now();
  const std::uint64_t turns = perft(position, options.rules, options.depth);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  const auto ms = std::chrono::round<std::chrono::milliseconds>(took).count();
  if (options.json) {
    terminal::print_json({{"depth", options.depth}, {"turns", turns}, {"ms", ms}});
    return 0;
  }
  if (ms > 0) {
    const auto millions = static_cast<long>(static_cast<double>(turns) / took.count() / 1e6);
    std::cout << ms << " ms, " << millions << " million turns a second\n";
  }
  std::cout << turns << '\n';
  return 0;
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

}  // namespace battisi::cli
