#include "server/cli/contest/contest_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <thread>

#include "ai/openings.hpp"
#include "ai/openings_file.hpp"
#include "server/flags/game_terms.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::cli {
namespace {

constexpr std::uint64_t openings_seed = 1;
constexpr int least_memory_mb = 16;
constexpr int most_memory_mb = 1024 * 1024;
constexpr int largest_sprt_elo = 1000;

// An event's, with a contest's defaults.
std::vector<flags::Option> contest_event_options(EventChoices& choices) {
  const std::map<std::string, std::string> help{
      {"--format", "How entrants are paired (default: round-robin)"},
      {"--clock", "MINUTES[+SECONDS] such as 5+3, or 10s+0.1 (default: 1+0)"},
      {"--rules", "Such as forced_capture,capture_target=8 (stall=count unless it is named)"},
      {"--games", "For each pairing, with sides alternating (default: 2, for each opening)"},
      {"--openings",
       "A position or turns on each line, played from both sides (default: built-in ones)"},
      {"--boards", "The same as --concurrency"},
      {"--no-show-ms",
       "The time for one's first move (default: a sixth of the clock, 10 s to 2 min)"},
      {"--auto", "The break between rounds (default: 0)"}};
  std::vector<flags::Option> options = event_options(choices);
  for (flags::Option& option : options) {
    option.occurs = flags::Occurs::optional;
    if (help.contains(option.name)) option.help = help.at(option.name);
    if (option.name == "--games")
      option.set = flags::number(choices.event.games, 1, scoring::max_games_of_event);
  }
  return options;
}

// Only a round robin can be played in legs.
int most_games_of_pairing(const protocol::admin::CreateEvent& event, int entrants) {
  if (event.format == protocol::EventFormat::round_robin)
    return scoring::max_games_of_event / (entrants * (entrants - 1) / 2);
  return std::min(protocol::max_games_of_pairing,
                  protocol::max_swiss_games / event.rounds.value_or(1));
}

void check_flags(const ContestOptions& options, int entrants) {
  const protocol::admin::CreateEvent& event = options.choices.event;
  if (options.folder.empty()) throw flags::UsageError{"--out needs a folder"};
  if (options.no_sandbox && options.memory_mb)
    throw flags::UsageError{"--memory-mb needs the sandbox, which --no-sandbox turns off"};
  if (options.sprt && (entrants != 2 || event.format != protocol::EventFormat::round_robin))
    throw flags::UsageError{"--sprt is for a round robin of two entrants, the new one first"};
  if (const int most = most_games_of_pairing(event, entrants); event.games > most) {
    throw flags::UsageError{fmt::format("--games may be {} at most in a {} of {}", most,
                                        name_of(event.format), entrants)};
  }
}

}  // namespace

std::vector<flags::Option> contest_flags(ContestOptions& options) {
  std::vector<flags::Option> all{
      {"ENTRANT", "", "NAME=COMMAND, which /bin/sh runs, or guru:LEVEL[,nodes=N]",
       flags::appended(options.entrants, parse_entrant), flags::Occurs::any_number},
      {"--out", "FOLDER", "Where the results go, and where a stopped contest goes on from",
       flags::text(options.folder), flags::Occurs::required},
      {"--entrants", "FOLDER", "Each folder in it is an entrant: bot.py, bot.mjs, bot.js or bot",
       flags::text(options.entrants_folder)},
      {"--leave-out-failed", "", "Leave out an entrant that cannot answer a first position",
       flags::turn_on(options.leave_out_failed)},
      {"--sprt", "ELO", "Play until it is known whether the first of two is this much stronger",
       flags::number(options.sprt, 1, largest_sprt_elo)},
      {"--concurrency", "N", "How many games may be in play at once (default: one for each core)",
       flags::number(options.concurrency, 1, most_boards)},
      {"--memory-mb", "N", fmt::format("What an engine may use (default: {})", usual_memory_mb),
       flags::number(options.memory_mb, least_memory_mb, most_memory_mb)},
      {"--no-sandbox", "", "Let engines do whatever you can, with no limits",
       flags::turn_on(options.no_sandbox)},
      bots::startup_option(options.startup),
      flags::json_option(options.json, "Print the result as one JSON object")};
  std::ranges::move(contest_event_options(options.choices), std::back_inserter(all));
  return all;
}

protocol::admin::CreateEvent terms_for(const ContestOptions& options, int entrants) {
  using namespace std::chrono_literals;
  protocol::admin::CreateEvent event = request_for({options.choices.event});
  check_flags(options, entrants);
  if (!event.rules) event.rules = *flags::parse_rule_choices("stall=count");
  event.rules->stall = event.rules->stall.value_or(Stall::count);

  const int most_games = most_games_of_pairing(event, entrants);
  if (options.sprt) event.games = event.games.value_or(most_games);
  if (const auto& file = options.choices.openings_file) {
    event.openings = ai::read_openings(*file, event.rules->applied_to({}), (most_games + 1) / 2);
  } else {
    event.openings = ai::fresh_openings(openings_seed,
                                        static_cast<std::size_t>(event.games.value_or(2) + 1) / 2);
  }
  event.games =
      event.games.value_or(std::min(2 * static_cast<int>(event.openings->size()), most_games));

  const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  event.boards = std::min(options.concurrency.value_or(event.boards.value_or(cores)),
                          event.boards.value_or(most_boards));
  // Or an engine that never answers would hold up every round for its whole clock.
  if (!event.no_show)
    event.no_show =
        std::clamp<protocol::Millis>(event.clock.base / 6, 10s, protocol::default_no_show);
  return event;
}

}  // namespace battisi::cli
