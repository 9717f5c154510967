// `battisi status`: whether the daemon runs, and what players need to come in.
#include <unistd.h>

#include <iostream>
#include <memory>

#include "server/cli/commands.hpp"
#include "server/cli/running_daemon.hpp"
#include "server/cli/sheets.hpp"
#include "server/control/display.hpp"
#include "server/store/archive_folder.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/store/tables/loss_rows.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

struct StatusOptions {
  DaemonChoice daemon;
  std::optional<std::filesystem::path> sheet;
  bool json = false;
};

// A paused game that nobody attends is not in the daemon's memory. One that waits for the disk is
// stored as playing.
void add_what_is_stored(const std::filesystem::path& folder, control::Report& report) {
  using records::Status;
  constexpr std::size_t most_losses = 1000;
  store::Database database = store::open_archive(folder);
  store::damage_in([&] {  // The daemon's report says so, if there is any.
    const std::int64_t begun =
        count_games(database, Status::paused) + count_games(database, Status::playing);
    report.paused = std::max(report.paused, begun - report.playing);
    report.archived = count_games(database, Status::finished);
    report.loss_count = store::count_losses(database);
    report.losses = store::sentences_on_losses(database, most_losses);
  });
}

int run_status(StatusOptions options) {
  auto running = options.daemon.report();
  if (!running) {
    if (options.json) terminal::print_json({{"running", false}});
    throw options.daemon.not_running();
  }
  control::Report& report = *running;
  add_what_is_stored(*options.daemon.data_folder, report);
  if (options.sheet) write_wall_sheet(*options.sheet, report);
  if (options.json) {
    std::cout << to_json(report) << '\n';
  } else if (!options.sheet) {
    std::cout << invitation_text(report, ::isatty(STDOUT_FILENO) != 0) << activity_text(report);
  }
  return 0;
}

}  // namespace

flags::Command status_command() {
  const auto options = std::make_shared<StatusOptions>();
  return {.name = "status",
          .help = "Show whether the daemon runs, its address and PIN, and how busy it is",
          .options = {options->daemon.option(),
                      {"--sheet", "FILE",
                       "Write an HTML page to print, with the address, PIN and QR code",
                       flags::text(options->sheet)},
                      flags::json_option(options->json, "Print one JSON object")},
          .run = [options] { return run_status(*options); }};
}

}  // namespace battisi::cli
