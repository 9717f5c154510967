// `battisi analyse`: the Guru's turn in a position, or its review of recorded games.
#include <fmt/core.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>

#include "ai/guru.hpp"
#include "ai/review.hpp"
#include "battisi/engine/notation.hpp"
#include "battisi/engine/text_input.hpp"
#include "server/archive/game_file.hpp"
#include "server/cli/cached_tables.hpp"
#include "server/cli/commands.hpp"
#include "server/records/views.hpp"
#include "server/terminal/json_output.hpp"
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
  bool json = false;
};

void print_answer_json(const ai::Answer& answer, milliseconds took) {
  terminal::print_json(
      {{"path", terminal::path_json(answer.path)},
       {"score", answer.score},
       {"depth", answer.depth},
       {"nodes", answer.nodes},
       {"ms", took.count()},
       {"proven", answer.proven ? boost::json::value(name_of(*answer.proven)) : nullptr}});
}

void print_answer(const ai::Answer& answer, milliseconds took) {
  std::cout << path_text(answer.path) << "  score " << answer.score << ", depth " << answer.depth
            << ", " << answer.nodes << " nodes, " << took.count() << " ms";
  if (answer.proven) std::cout << ", a proven " << name_of(*answer.proven);
  std::cout << '\n';
}

ai::StopCheck stop_after(milliseconds time) {
  return [deadline = Clock::now() + time] { return Clock::now() >= deadline; };
}

ai::Answer think(ai::Guru& guru, const State& state, const AnalyseOptions& options) {
  const ai::Question question{state, options.level, options.seed, options.nodes.value_or(largest),
                              {},    options.tables};
  // A node limit alone must give the same answer on every machine, so it lifts the time limit.
  const milliseconds usual_time = options.nodes ? longest_search : thinking_time(options.level);
  return guru.think(question, stop_after(options.time.value_or(usual_time)));
}

std::optional<Problem> analyse(ai::Guru& guru, std::string_view text,
                               const AnalyseOptions& options) {
  const auto position = parse_position(text);
  if (!position) return position.error();
  if (!is_playable(*position, options.rules))
    return Problem{"the game is already over in this position"};

  const auto began = Clock::now();
  const ai::Answer answer = think(guru, {*position, options.rules}, options);
  (options.json ? print_answer_json : print_answer)(
      answer, std::chrono::floor<milliseconds>(Clock::now() - began));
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

void print_remark(std::size_t index, const Turn& turn, const ai::Remark& remark) {
  const protocol::ReviewedTurn marked{
      .mistake = from_name<protocol::Mistake>(name_of(remark.mistake)),
      .beads = remark.beads,
      .better = remark.better};
  std::cout << "  " << terminal::mark_text(index, turn, marked) << '\n';
}

void print_remark_json(long number, std::size_t index, const Turn& turn, const ai::Remark& remark) {
  terminal::print_json({{"record", number},
                        {"turn", index + 1},
                        {"side", name_of(turn.side)},
                        {"path", terminal::path_json(turn.path)},
                        {"mistake", name_of(remark.mistake)},
                        {"beads", remark.beads},
                        {"score", remark.played_score},
                        {"better", terminal::path_json(remark.better)},
                        {"better_score", remark.better_score}});
}

std::string player_of(const records::GameRecord& record, Side side) {
  const std::string& name = record.seats[side]->name;
  return name == records::unknown_name ? terminal::side_text(side) : printable(name);
}

void review_game(long number, const records::GameRecord& record, ai::Reviewer& reviewer,
                 bool json) {
  const std::vector<PlayedTurn> turns = ai::turns_to_review(records::replay(record));
  if (!json) {
    std::cout << "Game " << number << ": " << player_of(record, Side::red) << " against "
              << player_of(record, Side::blue) << ", " << score_text(public_result(record)) << '\n'
              << std::flush;
  }
  bool marked = false;
  for (std::size_t index = 0; index < turns.size(); ++index) {
    const auto remark = reviewer.review(turns[index])->remark;
    if (!remark) continue;
    if (json) {
      print_remark_json(number, index, turns[index].turn, *remark);
    } else {
      print_remark(index, turns[index].turn, *remark);
    }
    std::cout.flush();
    marked = true;
  }
  if (!json && !marked) std::cout << "  " << terminal::no_marks_text << '\n';
}

// A game that cannot be read is reported, and spoils no other.
int analyse_records(const std::string& file, ai::Reviewer& reviewer, bool json) {
  const std::string name = file == "-" ? "standard input" : printable(file);
  std::ifstream opened;
  if (file != "-") {
    opened.open(file, std::ios::binary);
    if (!opened) throw std::system_error{errno, std::generic_category(), "cannot open " + name};
    if (std::filesystem::is_directory(file)) throw std::runtime_error{name + " is a folder"};
  }
  archive::GameFile reader{file == "-" ? std::cin : opened, archive::Purpose::review};
  int status = 0;
  long games = 0;
  while (const auto record = reader.next()) {
    ++games;
    for (const RecordError& note : reader.notes())
      std::cerr << "battisi: " << name << ", " << archive::note_text(note) << '\n';
    if (*record) {
      review_game(games, **record, reviewer, json);
    } else {
      std::cerr << "battisi: " << name << ", " << record->error().text() << '\n';
      status = flags::exit_failure;
    }
  }
  if (games == 0) throw std::runtime_error{name + " holds no game"};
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
  ai::Reviewer reviewer{std::move(settings)};
  return analyse_records(*options.record, reviewer, options.json);
}

int run_analyse(AnalyseOptions options) {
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
