// `battisi engine`: the Guru as an engine.
#include <fmt/core.h>

#include <chrono>
#include <iostream>
#include <memory>
#include <random>

#include "ai/guru.hpp"
#include "ai/history.hpp"
#include "battisi/engine/text_input.hpp"
#include "battisi/protocol/requests.hpp"
#include "server/bots/engine_lines.hpp"
#include "server/cli/cached_tables.hpp"
#include "server/cli/commands.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

struct EngineOptions {
  ai::Level level = ai::Level::medium;
  std::optional<std::uint64_t> nodes;
};

// With a number of nodes it ignores the time, as the server's Guru does.
ai::StopCheck stop_for(const bots::Question& question, const EngineOptions& options) {
  using std::chrono::steady_clock;
  if (options.nodes) return {};
  const auto deadline =
      steady_clock::now() + std::min(question.budget, thinking_time(options.level));
  return [deadline] { return steady_clock::now() >= deadline; };
}

int run_engine(const EngineOptions& options) {
  ai::Guru guru;
  ai::Question search{.level = options.level};
  search.max_nodes = options.nodes.value_or(search.max_nodes);
  if (options.level == ai::Level::master) search.tables = cached_tables(std::nullopt);
  std::random_device noise;
  TextInput input{std::cin, TextInput::Pace::by_lines};
  std::string line;
  for (long number = 1; std::cout && input.take_line(line, bots::max_question_bytes); ++number) {
    if (trimmed(line).empty()) continue;
    const auto question =
        line.size() > bots::max_question_bytes
            ? Problem{fmt::format("it is over {} bytes long", bots::max_question_bytes)}
            : bots::read_question(line);
    if (!question)
      throw std::runtime_error{fmt::format("line {}: {}", number, question.error().message)};
    search.state = question->played.state();
    search.history = ai::history_of(question->played);
    search.seed = noise();
    const ai::Answer answer = guru.think(search, stop_for(*question, options));
    std::cout << boost::json::serialize(terminal::path_json(answer.path)) << '\n' << std::flush;
  }
  return 0;
}

}  // namespace

flags::Command engine_command() {
  const auto options = std::make_shared<EngineOptions>();
  return {.name = "engine",
          .help = "Be the Guru as an engine: read a line for each turn, and print a turn",
          .options = {{"--level", "L", either_of(all_names<ai::Level>), flags::word(options->level),
                       flags::Occurs::required},
                      {"--nodes", "N", "Search this many nodes a turn, however long that takes",
                       flags::number(options->nodes, 1, protocol::max_guru_nodes)}},
          .run = [options] { return run_engine(*options); }};
}

}  // namespace battisi::cli
