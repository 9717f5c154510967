// `battisi analyse`: the Guru's turn in a position, or its review of recorded games.
#include <fmt/core.h>

#include <chrono>
#include <filesystem>
#include <iostream>
#include <memory>

#include "ai/guru.hpp"
#include "ai/review.hpp"
#include "battisi/engine/notation.hpp"
#include "battisi/engine/text_input.hpp"
#include "server/cli/analyse_games.hpp"
#include "server/cli/cached_tables.hpp"
#include "server/cli/commands.hpp"
#include "server/report/board_svg.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/review_wording.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr std::size_t longest_line = 4096;
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr milliseconds longest_search = std::chrono::hours{24};

struct AnalyseOptions {
  std::optional<std::string> record;
  std::optional<std::string> position;
  Rules rules;
  ai::Level level = ai::hint_level;
  std::optional<milliseconds> time;
  std::optional<std::uint64_t> nodes;
  std::uint64_t seed = 0;
  std::optional<std::filesystem::path> cache;
  std::shared_ptr<const ai::Tables> tables;
  std::optional<int> lines;
  bool json = false;
  bool svg = false;
};

boost::json::value proven_json(const ai::Answer& answer) {
  return answer.proven ? boost::json::value(name_of(*answer.proven)) : nullptr;
}

void print_answers_json(const std::vector<ai::Answer>& answers, milliseconds took) {
  boost::json::array lines;
  for (const ai::Answer& each : answers) {
    lines.push_back(boost::json::object{{"line", terminal::line_json(each.line)},
                                        {"score", each.score},
                                        {"proven", proven_json(each)}});
  }
  const ai::Answer& best = answers.front();
  terminal::print_json({{"path", terminal::path_json(best.path)},
                        {"score", best.score},
                        {"depth", best.depth},
                        {"nodes", best.nodes},
                        {"ms", took.count()},
                        {"proven", proven_json(best)},
                        {"lines", std::move(lines)}});
}

std::string proven_text(const ai::Answer& answer) {
  return answer.proven ? fmt::format(", a proven {}", name_of(*answer.proven)) : "";
}

// One line for a position, unless more turns were asked for: a program may be counting them.
void print_answers(const std::vector<ai::Answer>& answers, milliseconds took, bool is_list) {
  const ai::Answer& best = answers.front();
  std::cout << fmt::format("{}  score {}, depth {}, {} nodes, {} ms{}", path_text(best.path),
                           best.score, best.depth, best.nodes, took.count(), proven_text(best));
  std::cout << (is_list ? "" : "; line: " + terminal::line_text(best.line)) << '\n';
  for (std::size_t index = 0; is_list && index < answers.size(); ++index) {
    const ai::Answer& each = answers[index];
    std::cout << fmt::format("{:>3}. score {}{}: {}\n", index + 1, each.score, proven_text(each),
                             terminal::line_text(each.line));
  }
}

void print_picture(const State& state, const ai::Answer& best) {
  constexpr std::size_t turns_in_caption = 4;
  Game game{state.position(), state.rules()};
  if (const auto refusal = game.play_turn(best.path)) throw std::logic_error{refusal->message};
  const auto line = std::span{best.line}.first(std::min(best.line.size(), turns_in_caption));
  std::cout << report::board_svg(
      state.position(), game.last_turn(),
      {terminal::side_text(state.turn()) + " to move" + proven_text(best),
       terminal::line_text(line)});
}

ai::StopCheck stop_after(milliseconds time) {
  return [deadline = Clock::now() + time] { return Clock::now() >= deadline; };
}

std::vector<ai::Answer> think(ai::Guru& guru, const State& state, const AnalyseOptions& options) {
  const ai::Question question{state, options.level, options.seed, options.nodes.value_or(largest),
                              {},    options.tables};
  // A node limit alone must give the same answer on every machine, so it lifts the time limit.
  const milliseconds usual_time = options.nodes ? longest_search : thinking_time(options.level);
  return guru.best_turns(question, options.lines.value_or(1),
                         stop_after(options.time.value_or(usual_time)));
}

std::optional<Problem> analyse(ai::Guru& guru, std::string_view text,
                               const AnalyseOptions& options) {
  const auto position = parse_position(text);
  if (!position) return position.error();
  if (!is_playable(*position, options.rules))
    return Problem{"the game is already over in this position"};

  const auto began = Clock::now();
  const State state{*position, options.rules};
  const std::vector<ai::Answer> answers = think(guru, state, options);
  const auto took = std::chrono::floor<milliseconds>(Clock::now() - began);
  if (options.svg) {
    print_picture(state, answers.front());
  } else if (options.json) {
    print_answers_json(answers, took);
  } else {
    print_answers(answers, took, options.lines.has_value());
  }
  std::cout.flush();
  return std::nullopt;
}

// Every line gets an answer, so that a program at the other end of the pipe keeps in step.
int analyse_lines(ai::Guru& guru, const AnalyseOptions& options) {
  int status = 0;
  TextInput input{std::cin, TextInput::Pace::by_lines};
  std::string line;
  for (long number = 1; input.take_line(line, longest_line); ++number) {
    if (trimmed(line).empty()) continue;
    const auto problem = line.size() > longest_line
                             ? Problem{fmt::format("it is over {} bytes long", longest_line)}
                             : analyse(guru, line, options);
    if (!problem) continue;
    std::cerr << "battisi: line " << number << ": " << problem->message << '\n';
    if (options.json) terminal::print_json({{"error", printable(problem->message)}});
    std::cout.flush();
    status = flags::exit_failure;
  }
  return status;
}

int run_review(const AnalyseOptions& options) {
  if (options.position || options.rules != Rules{} || options.level != ai::Level::master) {
    throw flags::UsageError{
        "a record has its own position and rules, and master reviews it: leave out --position, "
        "--rules and --level"};
  }
  ai::ReviewSettings settings{.tables = options.tables, .seed = options.seed};
  settings.nodes = options.nodes.value_or(options.time ? largest : settings.nodes);
  if (options.time) settings.limit_search = [time = *options.time] { return stop_after(time); };
  return analyse_games(*options.record, settings, options.json);
}

void check_outputs(const AnalyseOptions& options) {
  if (options.record && (options.lines || options.svg))
    throw flags::UsageError{"--lines and --svg are for a position, not for a file of games"};
  if (options.lines > 1 && options.level != ai::Level::master)
    throw flags::UsageError{"only master ranks turns: leave out --level or --lines"};
  if (options.svg && (options.json || options.lines || options.position == "-"))
    throw flags::UsageError{"--svg draws one turn: leave out --json, --lines and --position -"};
}

int run_analyse(AnalyseOptions options) {
  check_outputs(options);
  if (options.level == ai::Level::master) options.tables = cached_tables(options.cache);
  if (options.record) return run_review(options);
  ai::Guru guru;
  if (options.position == "-") return analyse_lines(guru, options);
  const std::string text = options.position.value_or(position_text(opening_under(options.rules)));
  if (const auto problem = analyse(guru, text, options)) {
    throw flags::UsageError{"--position: " + problem->message};
  }
  return 0;
}

}  // namespace

flags::Command analyse_command() {
  const auto options = std::make_shared<AnalyseOptions>();
  return {
      .name = "analyse",
      .help = "Show the Guru's turn in a position, or the mistakes in recorded games",
      .options =
          {{"FILE", "", "Games to review, in a format that import reads; - is standard input",
            flags::text(options->record)},
           {"--position", "P", "The position, or - for one on each line of standard input",
            flags::text(options->position)},
           {"--rules", "R", "Such as forced_capture,capture_target=8",
            flags::parsed(options->rules, parse_rules)},
           {"--level", "L", either_of(all_names<ai::Level>), flags::word(options->level)},
           {"--lines", "N", "The N best turns, each with the play that follows it",
            flags::number(options->lines, 1, ai::most_lines)},
           {"--svg", "", "Draw the board with the Guru's turn", flags::turn_on(options->svg)},
           {"--ms", "N", "Time for each search (default: the level's; a review counts nodes)",
            flags::number(options->time, 1, longest_search.count())},
           {"--nodes", "N", "Stop after this many nodes",
            flags::number(options->nodes, 1, largest)},
           {"--seed", "N", "Fixes noise and ties", flags::number(options->seed, 0, largest)},
           {"--cache-dir", "FOLDER", "Where the endgame tables are", flags::text(options->cache)},
           flags::json_option(options->json)},
      .run = [options] { return run_analyse(*options); }};
}

}  // namespace battisi::cli
