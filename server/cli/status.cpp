// `battisi status`: whether the daemon runs, and what players need to come in.
#include <unistd.h>

#include <iostream>
#include <memory>

#include <fmt/core.h>
#include "battisi/client/address.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/running_daemon.hpp"
#include "server/control/ask_daemon.hpp"
#include "server/control/display.hpp"
#include "server/os/open_file.hpp"
#include "server/report/html_text.hpp"
#include "server/site/qr_code.hpp"
#include "server/store/archive_folder.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

constexpr std::string_view sheet_style =
    "body{font:20pt system-ui,sans-serif;text-align:center;margin:12mm;color:#000;background:#fff}"
    "h1{font-size:34pt;margin:0;overflow-wrap:anywhere}p{margin:5mm 0}"
    "svg{width:120mm;max-width:100%}b{font:bold 28pt ui-monospace,monospace}";

constexpr std::string_view sheet_page = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p>Play Sholo Guti here. Join this place's Wi-Fi, then scan the code.</p>
{2}
<p>Or open this in a browser:<br><b>http://{3}</b></p>
{4}</html>
)";

struct StatusOptions {
  DaemonChoice daemon;
  std::optional<std::filesystem::path> sheet;
  bool json = false;
};

std::string svg_of(const site::QrCode& code) {
  std::string squares;
  for (std::size_t y = 0; y < code.size(); ++y) {
    for (std::size_t x = 0; x < code.size(); ++x) {
      if (code[y][x] == '1') squares += fmt::format("M{} {}h1v1h-1z", x, y);
    }
  }
  return fmt::format(R"(<svg role="img" aria-label="QR code" shape-rendering="crispEdges" )"
                     R"(viewBox="0 0 {0} {0}"><path d="{1}"/></svg>)",
                     code.size(), squares);
}

// One HTML page, with nothing outside it.
std::string printable_sheet(const control::Report& report) {
  using report::html_text;
  const std::string pin =
      report.join.pin ? fmt::format("<p>PIN <b>{}</b></p>\n", html_text(*report.join.pin)) : "";
  return fmt::format(sheet_page, html_text(report.name), sheet_style,
                     svg_of(site::qr_code(browser_address(report.join))),
                     html_text(client::address_text({report.join.host, report.join.port})), pin);
}

void write_sheet(const std::filesystem::path& file, const control::Report& report) {
  if (!report.has_address)
    throw std::runtime_error{"this box has no network address yet, so a sheet would lead nowhere"};
  os::write_file(file, printable_sheet(report));
  std::cerr << "Wrote " << file.string() << ". Open it in a browser to print it.\n";
}

std::optional<std::string> ask_for_report(const std::filesystem::path& folder) {
  return control::ask_daemon(folder, control::status_request, std::chrono::seconds{5});
}

// A paused game that nobody attends is not in the daemon's memory. One that waits for the disk is
// stored as playing.
void count_stored_games(const std::filesystem::path& folder, control::Report& report) {
  using records::Status;
  store::Database database = store::open_archive(folder);
  store::damage_in([&] {  // The daemon's report says so, if there is any.
    const std::int64_t begun =
        count_games(database, Status::paused) + count_games(database, Status::playing);
    report.paused = std::max(report.paused, begun - report.playing);
    report.archived = count_games(database, Status::finished);
  });
}

int run_status(StatusOptions options) {
  const auto reply = options.daemon.answer(ask_for_report);
  if (!reply) {
    if (options.json) terminal::print_json({{"running", false}});
    throw options.daemon.not_running();
  }
  control::Report report = control::from_json(*reply);
  count_stored_games(*options.daemon.data_folder, report);
  if (options.sheet) write_sheet(*options.sheet, report);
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
