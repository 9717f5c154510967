// `battisi contest`: a whole event between engines, on this machine.
#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "battisi/engine/notation.hpp"
#include "server/archive/game_export.hpp"
#include "server/bots/contest_runner.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/contest/contest_page.hpp"
#include "server/cli/contest/contest_progress.hpp"
#include "server/cli/contest/private_server.hpp"
#include "server/cli/contest/separation.hpp"
#include "server/report/event_files.hpp"
#include "server/report/phrases.hpp"
#include "server/scoring/progress.hpp"
#include "server/store/archive_folder.hpp"

namespace battisi::cli {
namespace {

constexpr int exit_interrupted = 130;

// The first turn of the first game, with a short time to think.
bots::Question trial_question(const protocol::admin::CreateEvent& terms, protocol::Millis limit) {
  constexpr protocol::Millis longest_budget{200};
  return {"TRYRUN", Game{terms.openings->front(), terms.rules->applied_to({})},
          protocol::Clock{terms.clock, {terms.clock.base, terms.clock.base}},
          std::min(longest_budget, limit / 4)};
}

int planned_games(const protocol::admin::CreateEvent& terms, int entrants) {
  return scoring::planned_games(
      {.format = terms.format, .rounds = terms.rounds, .games = terms.games.value()}, entrants);
}

class Contest {
 public:
  Contest(const ContestOptions& options, Field field)
      : options_(options),
        entrants_(std::move(field.entrants)),
        terms_(terms_for(options, static_cast<int>(entrants_.size()))),
        folder_(options.folder) {
    plan_.failed = std::move(field.unusable);
  }

  int run() {
    const auto begun = folder_.read_plan();
    wait_for_earlier_server(folder_);
    const bool goes_on = begun && has_a_round();
    if (goes_on) {
      take_up(*begun);
    } else {
      prepare();
    }
    const bool was_finished = goes_on && is_finished();
    if (!was_finished) play(goes_on);
    const int status = conclude();
    if (was_finished) {
      progress_.say(
          fmt::format("Nothing was played, since this contest had finished. To play it again, "
                      "delete {} or give another --out.",
                      folder_.path().string()));
    }
    return status;
  }

 private:
  // Until then nothing is lost by beginning afresh, with other entrants or flags too.
  bool has_a_round() const {
    store::Database database = store::open_archive(folder_.data());
    return std::ranges::any_of(downloads::stored_events(database),
                               [](const protocol::EventState& leg) { return leg.round > 0; });
  }

  bool is_finished() const {
    store::Database database = store::open_archive(folder_.data());
    return Schedule{terms_, plan_, database, options_.sprt}.is_over();
  }

  // What the command does not say stays as it began: the folder may have moved to another machine.
  void take_up(const ContestPlan& begun) {
    const auto flag = [&](const char* name) {
      return begun.flags.contains(name) ? begun.flags.at(name) : "";
    };
    const protocol::admin::CreateEvent& given = options_.choices.event;
    const auto boards = parse_integer(flag("--concurrency"), 1, most_boards);
    if (boards && !options_.concurrency && !given.boards) terms_.boards = static_cast<int>(*boards);
    const auto rules = parse_rules(flag("--rules"));  // Not those that are written "standard".
    if (!given.rules || !given.rules->stall) terms_.rules->stall = (rules ? *rules : Rules{}).stall;
    plan_ = begun;
    drop_those_left_out();

    std::string found;
    for (const std::string& each : differences(begun, plan_for(options_, terms_, entrants_)))
      found += (found.empty() ? "" : "; ") + each;
    if (found.empty()) return;
    throw std::runtime_error{
        fmt::format("{} holds a different contest: {}. To go on with it give the same again, or "
                    "give another --out",
                    folder_.path().string(), found)};
  }

  void prepare() {
    folder_.discard_unplanned();
    sandbox_ = sandbox_for(options_, entrants_, progress_);
    plan_.working_folder = std::filesystem::current_path();
    for (const FailedEntrant& each : plan_.failed) progress_.say(failure_text(each));
    try_entrants();
    drop_those_left_out();
    if (entrants_.size() < 2) throw std::runtime_error{"fewer than two entrants can play"};
    ContestPlan plan = plan_for(options_, terms_, entrants_);
    plan.is_sandboxed = sandbox_.has_value();
    plan.failed = std::move(plan_.failed);
    plan_ = std::move(plan);
  }

  void try_entrants() {
    const protocol::Millis limit = std::min(
        {terms_.clock.base, terms_.no_show.value(), terms_.turn_limit.value_or(terms_.clock.base)});
    const auto faults = bots::try_engines(contestants(plan_.working_folder),
                                          trial_question(terms_, limit), limit, *terms_.boards);
    const std::vector<Entrant> tried = engines();
    bool has_any_failed = false;
    for (std::size_t index = 0; index < tried.size(); ++index) {
      if (!faults[index]) continue;
      has_any_failed = true;
      plan_.failed.push_back({tried[index].name, *faults[index], options_.leave_out_failed});
      progress_.say(failure_text(plan_.failed.back()) + "; see " +
                    folder_.log_of(tried[index].name).string());
    }
    if (has_any_failed && options_.sprt) throw std::runtime_error{"--sprt needs both to answer"};
    if (has_any_failed && !options_.leave_out_failed) {
      progress_.say(
          "Such an entrant gets no points and no Elo unless it makes a move. To play without it, "
          "begin afresh with --leave-out-failed.");
    }
  }

  void drop_those_left_out() {
    std::erase_if(entrants_, [this](const Entrant& entrant) {
      return std::ranges::any_of(plan_.failed, [&](const FailedEntrant& each) {
        return each.is_left_out && each.name == entrant.name;
      });
    });
  }

  std::vector<Entrant> engines() const {
    std::vector<Entrant> programs = entrants_;
    std::erase_if(programs, std::mem_fn(&Entrant::is_guru));
    return programs;
  }

  std::vector<bots::Contestant> contestants(const std::filesystem::path& working_folder) const {
    std::vector<bots::Contestant> all;
    for (const Entrant& entrant : engines()) {
      all.push_back({settings_of(entrant, sandbox_, working_folder, options_.startup),
                     folder_.log_of(entrant.name)});
    }
    return all;
  }

  // Commands that were relative to another folder would lose every game that is left.
  std::filesystem::path working_folder() {
    std::error_code ignored;
    std::filesystem::path first = plan_.working_folder;
    std::filesystem::path present = std::filesystem::current_path();
    if (first == present || !is_directory(first, ignored)) return present;
    progress_.say("The engines run in " + first.string() + ", where it began.");
    return first;
  }

  void play(bool goes_on) {
    if (goes_on && plan_.is_sandboxed) sandbox_ = sandbox_for(options_, entrants_, progress_);
    if (goes_on && !plan_.is_sandboxed && !options_.no_sandbox && !engines().empty())
      progress_.say("It began without a sandbox, and goes on so.");
    const PrivateServer server{folder_, terms_.boards.value()};
    const int entrants = static_cast<int>(entrants_.size());
    if (!goes_on) {
      const Division division = division_of(terms_, entrants, options_.sprt.has_value());
      plan_.games_of_leg = division.games_of_leg;
      server.make_players(entrants_, division.lanes, plan_);
      folder_.write_plan(plan_);
    }
    const auto at_once =
        std::min<std::int64_t>(*terms_.boards, entrants / 2 * std::ssize(plan_.tokens));
    progress_.say(
        fmt::format("{} {} entrants, {} at a time. Ctrl-C stops it, and the same command goes on.",
                    goes_on ? "Going on with the contest of" : "A contest of", entrants,
                    report::counted(at_once, "game")));
    const auto trouble = play_on(server);
    progress_.clear();
    if (trouble && !has_a_round())
      throw std::runtime_error{"the contest cannot begin: " + *trouble};
    if (!trouble) return;
    throw std::runtime_error{
        fmt::format("the contest cannot go on: {}. See {}, and run the same command again",
                    *trouble, folder_.server_log().string())};
  }

  std::optional<std::string> play_on(const PrivateServer& server) {
    store::Database database = store::open_archive(folder_.data());
    Schedule schedule{terms_, plan_, database, options_.sprt};
    ContestProgress told{progress_, schedule,
                         planned_games(terms_, static_cast<int>(entrants_.size()))};
    const std::vector<Entrant> programs = engines();
    bots::ContestSetup setup{server.address(), server.process(), plan_.organiser_token,
                             contestants(working_folder())};
    for (const Words& lane : plan_.tokens) {
      std::vector<std::string>& tokens = setup.tokens.emplace_back();
      for (const Entrant& entrant : programs) tokens.push_back(lane.at(entrant.name));
    }
    setup.legs = {[&](std::size_t lane) { return schedule.next_leg(lane); },
                  [&](const std::string& event) { schedule.finish_leg(event); },
                  [&](int finished) { told.show(finished); }};
    setup.on_fault = [&](std::size_t engine, const auto& game, const bots::Fault& fault) {
      const std::string& name = programs[engine].name;
      folder_.add_loss({name, game, fault});
      told.tell_of_loss(name, game, fault, folder_.log_of(name));
    };
    return play_contest(setup);
  }

  ContestResult write_results() const {
    store::Database database = store::open_archive(folder_.data());
    const os::OpenFile records = folder_.new_games_file();
    const os::OpenFile json_lines = folder_.new_json_lines_file();
    ContestPage page;
    ContestResult result =
        read_result(database, folder_, plan_, Schedule{terms_, plan_, database, options_.sprt},
                    [&](const ContestGame& each) {
                      records.write(archive::exported(each.record, protocol::GameFormat::text));
                      json_lines.write(archive::exported(each.record, protocol::GameFormat::jsonl));
                      page.add(each);
                    });
    os::write_file(folder_.page(), page.html(result));
    os::write_file(folder_.spreadsheet(), event_csv(result.report));
    if (!result.damage.empty()) throw std::runtime_error{result.damage.front()};
    return result;
  }

  int conclude() {
    if (!has_a_round()) {
      progress_.say("Stopped before any game.");
      return exit_interrupted;
    }
    const ContestResult result = write_results();
    if (result.report.state.status != protocol::EventStatus::finished) {
      if (result.match) progress_.say("So far: " + result.report.verdict);
      progress_.say("Stopped. The same command goes on from here. The standings so far are in " +
                    folder_.page().string());
      return exit_interrupted;
    }
    std::cout << result_text(result, options_.json) << std::flush;
    for (const FailedEntrant& each : result.failed) {
      if (each.is_left_out) progress_.say(failure_text(each));
    }
    for (const Losses& each : result.losses)
      progress_.say(each.text() + "; see " + folder_.log_of(each.entrant).string());
    progress_.say("The standings and the crosstable are in " + folder_.page().string());
    if (result.early_end) progress_.say(*result.early_end);
    return result.early_end ? flags::exit_failure : 0;
  }

  const ContestOptions& options_;
  std::vector<Entrant> entrants_;
  protocol::admin::CreateEvent terms_;
  ContestFolder folder_;
  ContestPlan plan_;
  std::optional<bots::Sandbox> sandbox_;
  terminal::Progress progress_;
};

int run_contest(const ContestOptions& options) {
  Field field{options.entrants};
  if (options.entrants_folder) add_entrants_in(*options.entrants_folder, options.folder, field);
  const bool is_round_robin = options.choices.event.format == protocol::EventFormat::round_robin;
  check_entrants(field,
                 is_round_robin ? protocol::max_round_robin_entrants : protocol::max_entrants);
  return Contest{options, std::move(field)}.run();
}

}  // namespace

flags::Command contest_command() {
  const auto options = std::make_shared<ContestOptions>();
  return {.name = "contest",
          .help = "Play a whole event between engines, on a private server",
          .options = contest_flags(*options),
          .run = [options] { return run_contest(*options); }};
}

}  // namespace battisi::cli
