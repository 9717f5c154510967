// `battisi contest`: a whole event between engines, on this machine.
#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <thread>

#include "ai/openings.hpp"
#include "server/bots/commands.hpp"
#include "server/bots/contest_runner.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/contest/entrants_elo.hpp"
#include "server/cli/contest/private_server.hpp"
#include "server/cli/events/event_choices.hpp"
#include "server/cli/progress.hpp"
#include "server/report/event_text.hpp"
#include "server/report/phrases.hpp"
#include "server/store/archive_folder.hpp"

namespace battisi::cli {
namespace {

constexpr int exit_interrupted = 130;
constexpr int most_boards = protocol::max_entrants / 2;
constexpr std::uint64_t openings_seed = 1;

struct ContestOptions {
  std::filesystem::path folder;
  std::vector<Entrant> entrants;
  EventChoices choices{.event = {.name = "Contest",
                                 .format = protocol::EventFormat::round_robin,
                                 .clock = {std::chrono::minutes{1}},
                                 .auto_break = protocol::Millis{0}},
                       .rules = Rules{.stall = Stall::count}};
  std::optional<int> concurrency;
  protocol::Millis startup = bots::usual_startup;
  bool json = false;
};

std::vector<Position> built_in_openings(int wanted) {
  Random random{openings_seed};
  std::vector<Position> openings;
  while (std::ssize(openings) < wanted) {
    const Position next = ai::level_opening(random);
    if (std::ranges::find(openings, next) == openings.end()) openings.push_back(next);
  }
  return openings;
}

// Every default is spelt out, so that two runs can be compared.
protocol::admin::CreateEvent event_for(const ContestOptions& options) {
  using namespace std::chrono_literals;
  protocol::admin::CreateEvent event = request_for(options.choices);
  if (!event.openings) event.openings = built_in_openings((event.games.value_or(2) + 1) / 2);
  const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  event.boards = std::min(options.concurrency.value_or(event.boards.value_or(cores)),
                          event.boards.value_or(most_boards));
  // Or an engine that never answers would hold up every round for its whole clock.
  if (!event.no_show)
    event.no_show =
        std::clamp<protocol::Millis>(event.clock.base / 6, 10s, protocol::default_no_show);
  event.games = event.games.value_or(2 * std::ssize(event.openings.value()));
  return event;
}

class Contest {
 public:
  explicit Contest(const ContestOptions& options)
      : options_(options), event_(event_for(options)), folder_(options.folder) {}

  int run() {
    const auto begun = folder_.read_plan();
    if (begun) keep_concurrency_of(*begun);
    if (begun) check_is_same(*begun);
    plan_ = begun.value_or(plan_for(event_, options_.entrants));
    wait_for_earlier_server(folder_);
    if (!begun) folder_.discard_unplanned();
    const bool was_finished = begun && is_finished();
    if (!was_finished) play(begun.has_value());
    const int status = conclude();
    if (was_finished) {
      std::cerr << printable(fmt::format(
                       "Nothing was played, since this contest had finished. To play it again, "
                       "delete {} or give another --out.",
                       folder_.path().string())) +
                       '\n';
    }
    return status;
  }

 private:
  // Its default depends on the machine, and the folder may have moved to another.
  void keep_concurrency_of(const ContestPlan& begun) {
    const auto kept = begun.flags.find("--concurrency");
    if (options_.concurrency || options_.choices.event.boards || kept == begun.flags.end()) return;
    if (const auto boards = parse_integer(kept->second, 1, most_boards))
      event_.boards = static_cast<int>(*boards);
  }

  void check_is_same(const ContestPlan& begun) const {
    std::string found;
    for (const std::string& each : differences(begun, plan_for(event_, options_.entrants)))
      found += (found.empty() ? "" : "; ") + each;
    if (found.empty()) return;
    throw std::runtime_error{
        fmt::format("{} holds a different contest: {}. To go on with it give the same again, or "
                    "give another --out",
                    folder_.path().string(), found)};
  }

  bool is_finished() const {
    store::Database database = store::open_archive(folder_.data());
    return downloads::read_report(database, plan_.event).state.status ==
           protocol::EventStatus::finished;
  }

  void play(bool goes_on) {
    const PrivateServer server{folder_, event_.boards.value()};
    if (!goes_on) {
      server.set_up(event_, options_.entrants, plan_);
      folder_.write_plan(plan_);
    }
    Progress progress;
    const auto at_once = std::min<std::int64_t>(*event_.boards, std::ssize(options_.entrants) / 2);
    progress.say(
        fmt::format("{} {} entrants, {} at a time. Ctrl-C stops it, and the same command goes on.",
                    goes_on ? "Going on with the contest of" : "A contest of",
                    options_.entrants.size(), report::counted(at_once, "game")));
    bots::ContestSetup setup{
        server.address(),         server.process(), plan_.event, plan_.organiser_token, {},
        working_folder(progress), options_.startup};
    std::vector<const Entrant*> engines;
    for (const Entrant& entrant : options_.entrants) {
      if (entrant.is_guru()) continue;
      engines.push_back(&entrant);
      setup.contestants.push_back({{"/bin/sh", "-c", entrant.command},
                                   plan_.tokens.at(entrant.name),
                                   folder_.log_of(entrant)});
    }
    setup.on_progress = [&](int finished, int all) { show_pace(progress, finished, all); };
    setup.on_fault = [&](std::size_t engine, const protocol::GameId& game,
                         const bots::Fault& fault) {
      tell_of_loss(progress, *engines[engine], game, fault);
    };
    trouble_ = play_contest(setup);
  }

  void show_pace(Progress& progress, int finished, int all) {
    const auto now = std::chrono::steady_clock::now();
    if (!first_count_) first_count_ = {now, finished};
    std::string line = fmt::format("{} of {} played", finished, report::counted(all, "game"));
    const int timed = finished - first_count_->second;
    if (timed > 0) {
      const auto left = (now - first_count_->first) / timed * (all - finished);
      line += ", about " + report::time_text(std::chrono::ceil<protocol::Millis>(left)) + " left";
    }
    if (timed > 0 || progress.is_at_terminal()) progress.show(line);
  }

  // Commands that were relative to another folder would lose every game that is left.
  std::filesystem::path working_folder(Progress& progress) const {
    std::error_code ignored;
    std::filesystem::path first = plan_.working_folder;
    if (first == std::filesystem::current_path() || !is_directory(first, ignored)) return ".";
    progress.say("The engines run in " + first.string() + ", where it began.");
    return first;
  }

  void tell_of_loss(Progress& progress, const Entrant& entrant, const protocol::GameId& game,
                    const bots::Fault& fault) {
    folder_.add_loss({entrant.name, game, fault});
    if (!told_.emplace(entrant.name, fault.what).second) return;
    progress.say(fmt::format("{} {}. That loses game {}; see {}", entrant.name, fault.text(), game,
                             folder_.log_of(entrant).string()));
  }

  // "Riya lost 4 games because it crashed; see out/logs/Riya.log"
  void sum_up_losses() const {
    std::map<std::string, std::map<std::string, int>> counts;
    for (const ContestFolder::Loss& loss : folder_.read_losses())
      ++counts[loss.entrant][loss.fault.what];
    for (const Entrant& entrant : options_.entrants) {
      for (const auto& [what, games] : counts[entrant.name]) {
        std::cerr << printable(fmt::format("{} lost {} because the engine {}; see {}", entrant.name,
                                           report::counted(games, "game"), what,
                                           folder_.log_of(entrant).string())) +
                         '\n';
      }
    }
  }

  int conclude() const {
    if (trouble_) {
      throw std::runtime_error{
          fmt::format("the contest cannot go on: {}. See {}, and run the same command again",
                      *trouble_, folder_.server_log().string())};
    }
    store::Database database = store::open_archive(folder_.data());
    EventReport report = downloads::read_report(database, plan_.event);
    report.elo = elo_of_entrants(report);
    folder_.write_results(database, report);
    const std::string page = printable(folder_.page().string());
    if (report.state.status != protocol::EventStatus::finished) {
      std::cerr << "Stopped. The same command goes on from here. The standings so far are in " +
                       page + '\n';
      return exit_interrupted;
    }
    std::cout << report_text(report, options_.json) << std::flush;
    sum_up_losses();
    std::cerr << "The standings and the crosstable are in " + page + '\n';
    return 0;
  }

  const ContestOptions& options_;
  protocol::admin::CreateEvent event_;
  ContestFolder folder_;
  ContestPlan plan_;
  std::set<std::pair<std::string, std::string>> told_;  // Each kind of fault once for each entrant.
  std::optional<std::string> trouble_;
  // Earlier runs say nothing of the pace.
  std::optional<std::pair<std::chrono::steady_clock::time_point, int>> first_count_;
};

int run_contest(const ContestOptions& options) {
  if (options.folder.empty()) throw flags::UsageError{"--out needs a folder"};
  const bool is_round_robin = options.choices.event.format == protocol::EventFormat::round_robin;
  check_entrants(options.entrants,
                 is_round_robin ? protocol::max_round_robin_entrants : protocol::max_entrants);
  return Contest{options}.run();
}

// An event's, with a contest's defaults.
std::vector<flags::Option> contest_event_options(EventChoices& choices) {
  const std::map<std::string, std::string> help{
      {"--format", "How entrants are paired (default: round-robin)"},
      {"--clock", "MINUTES[+SECONDS] such as 5+3, or 90s (default: 1+0)"},
      {"--rules", "Such as forced_capture,capture_target=8 (default: stall=count)"},
      {"--games", "For each pairing, with sides alternating (default: 2, for each opening)"},
      {"--openings",
       "A position on each line, to be played from both sides (default: built-in ones)"},
      {"--boards", "The same as --concurrency"},
      {"--no-show-ms",
       "The time for one's first move (default: a sixth of the clock, 10 s to 2 min)"},
      {"--auto", "The break between rounds (default: 0)"}};
  std::vector<flags::Option> options = event_options(choices);
  for (flags::Option& option : options) {
    option.occurs = flags::Occurs::optional;
    if (help.contains(option.name)) option.help = help.at(option.name);
  }
  return options;
}

}  // namespace

flags::Command contest_command() {
  const auto options = std::make_shared<ContestOptions>();
  std::vector<flags::Option> all{
      {"ENTRANT", "", "NAME=COMMAND, which /bin/sh runs, or guru:LEVEL[,nodes=N]",
       flags::appended(options->entrants, parse_entrant), flags::Occurs::one_or_more},
      {"--out", "FOLDER", "Where the results go, and where a stopped contest goes on from",
       flags::text(options->folder), flags::Occurs::required},
      {"--concurrency", "N", "How many games may be in play at once (default: one for each core)",
       flags::number(options->concurrency, 1, most_boards)},
      bots::startup_option(options->startup),
      flags::json_option(options->json, "Print the result as one JSON object")};
  std::ranges::move(contest_event_options(options->choices), std::back_inserter(all));
  return {.name = "contest",
          .help = "Play a whole event between engines, on a private server",
          .options = std::move(all),
          .run = [options] { return run_contest(*options); }};
}

}  // namespace battisi::cli
