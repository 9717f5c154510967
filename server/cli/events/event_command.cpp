// `battisi event`: tournaments, from the box. `list`, `show` and `export` read the database.
#include <iostream>

#include "server/cli/commands.hpp"
#include "server/cli/events/event_changes.hpp"
#include "server/downloads/stored_events.hpp"
#include "server/report/event_files.hpp"
#include "server/report/event_text.hpp"
#include "server/report/phrases.hpp"

namespace battisi::cli {
namespace {

using downloads::read_report;
using protocol::ResultFormat;
using report::EventReport;

struct ResultOptions {
  std::optional<ResultFormat> format;
  std::optional<int> round;
  bool with_mark = false;
};

int list_stored_events(EventTarget& target) {
  store::Database database = target.daemon.database();
  report::print_events(downloads::stored_events(database), target.json);
  return 0;
}

int show_event(EventTarget& target) {
  store::Database database = target.daemon.database();
  const EventReport report = read_report(database, target.event);
  std::cout << report_text(report, target.json);
  return 0;
}

int export_event_games(store::Database& database, const EventReport& report) {
  const auto left_out =
      downloads::write_event_games(database, report, protocol::GameFormat::text, std::cout);
  if (!left_out.gone.empty()) {
    std::cerr << "battisi: left out " << report::counted(std::ssize(left_out.gone), "game")
              << " that the archive no longer has\n";
  }
  for (const std::string& why : left_out.damaged) std::cerr << "battisi: left out: " << why << '\n';
  return left_out.damaged.empty() ? 0 : flags::exit_failure;
}

int export_event(EventTarget& target, const ResultOptions& options) {
  if (target.json && options.format) throw flags::UsageError{"give --json or --format, not both"};
  if (options.round && options.format != ResultFormat::html)
    throw flags::UsageError{"--round needs --format html"};
  if (target.json) return show_event(target);
  if (!options.format) throw flags::UsageError{"give --format html, csv or text"};
  store::Database database = target.daemon.database();
  const EventReport report = read_report(database, target.event);
  if (options.round > report.state.round)
    throw std::runtime_error{"round " + std::to_string(*options.round) + " has not been paired"};
  if (options.with_mark) std::cout << byte_order_mark;
  if (options.format == ResultFormat::text) return export_event_games(database, report);
  if (options.format == ResultFormat::csv) {
    std::cout << event_csv(report);
  } else {
    std::cout << (options.round ? pairings_page(report, *options.round) : event_page(report));
  }
  return 0;
}

std::vector<flags::Command> event_readings(const std::shared_ptr<EventTarget>& target) {
  const auto options = std::make_shared<ResultOptions>();
  return {{.name = "list",
           .help = "List the events, newest first",
           .run = [target] { return list_stored_events(*target); }},
          {.name = "show",
           .help = "Show an event's rounds and standings",
           .options = {target->event_argument()},
           .run = [target] { return show_event(*target); }},
          {.name = "export",
           .help = "Write an event's result, or its games, to standard output",
           .options =
               {target->event_argument(),
                {"--format", "html|csv|text",
                 "Standings and crosstable as a page or for a spreadsheet, or its games as records",
                 flags::word(options->format)},
                {"--round", "N", "A page of this round's pairings, with room for the results",
                 flags::number(options->round, 1, report::max_round_number)},
                {"--bom", "", "Start with a byte-order mark, which Excel needs to read UTF-8",
                 flags::turn_on(options->with_mark)}},
           .run = [target, options] { return export_event(*target, *options); }}};
}

}  // namespace

flags::Command event_command() {
  const auto target = std::make_shared<EventTarget>();
  const std::vector<flags::Option> common{target->daemon.option(),
                                          flags::json_option(target->json)};
  flags::Command command{.name = "event",
                         .help = "Run a Swiss, a round robin or a knockout, and print its result",
                         .options = common};
  for (const auto& group : {event_changes(target), event_readings(target)}) {
    for (flags::Command each : group) {
      each.options.insert(each.options.end(), common.begin(), common.end());
      command.subcommands.push_back(std::move(each));
    }
  }
  return command;
}

}  // namespace battisi::cli
