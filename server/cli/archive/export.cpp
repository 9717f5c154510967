// `battisi archive export`: games to standard output, oldest first.
#include <array>
#include <cstdio>
#include <iostream>
#include <memory>

#include "server/archive/game_export.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/remote_export.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {
namespace {

using archive::exported;
using archive::GameFormat;

struct ExportOptions {
  FolderChoice folder;
  terminal::ServerChoice server;
  archive::Filter filter;
  std::vector<records::GameId> games;
  std::optional<GameFormat> format;
  bool json = false;
  bool with_mark = false;
};

// Whoever exports everything may be moving house.
void say_what_stays_behind(store::Database& database) {
  if (!database.has_table("events")) return;
  store::damage_in([&] {
    if (!database.integer("SELECT 1 FROM events UNION ALL SELECT 1 FROM ledger")) return;
    std::cerr << "battisi: note: an export holds games only, and no events, ratings or players. To "
                 "move those too, use `battisi archive backup` and `restore`.\n";
  });
}

// The usual buffer would make a system call of each game or two.
void write_in_large_pieces() {
  static std::array<char, 131072> buffer;
  std::ignore = std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
}

int export_from_folder(const ExportOptions& options, GameFormat format) {
  write_in_large_pieces();
  store::Database database = options.folder.open();
  if (options.with_mark) std::cout << byte_order_mark;
  std::cout << archive::export_heading(format);
  for (const records::GameId& id : options.games)
    std::cout << exported(store::archived_game(database, id), format);
  if (!options.games.empty()) return 0;

  if (options.filter.is_empty()) say_what_stays_behind(database);
  terminal::Progress progress{"Exporting", true};
  std::int64_t games = 0;
  const auto print = [&](store::ScannedGame& game) {
    if (!archive::is_worth_exporting(game.record)) return true;
    std::cout << exported(game.record, *std::move(game.played), format);
    ++games;
    return std::cout.good();
  };
  const auto show = [&](double done) { progress.update(done, games); };
  return scan_matching(database, options.filter,
                       {.replays = true, .visit = print, .on_progress = show}, progress);
}

int run_export(const ExportOptions& options) {
  check_filter(options.filter);
  if (!options.games.empty() && !options.filter.is_empty())
    throw flags::UsageError{"give games or filters, not both"};
  const GameFormat format =
      options.format.value_or(options.json ? GameFormat::jsonl : GameFormat::text);
  if (options.json && format != GameFormat::jsonl)
    throw flags::UsageError{"give --json or --format, not both"};
  if (!options.server.server) {
    if (options.server.pin) throw flags::UsageError{"--pin needs --server"};
    return export_from_folder(options, format);
  }
  if (options.folder.given) throw flags::UsageError{"give --server or --data-dir, not both"};
  if (options.with_mark) std::cout << byte_order_mark;
  return export_from_server(options.server, options.games, options.filter, format);
}

}  // namespace

flags::Command export_command() {
  const auto options = std::make_shared<ExportOptions>();
  return {
      .name = "export",
      .help = "Write games to standard output as text records, JSON Lines or CSV",
      .options = with_filter_options(
          options->filter,
          {{"GAME", "ID", "Only these games", flags::appended(options->games, checked_game_id),
            flags::Occurs::any_number},
           folder_option(options->folder),
           {"--format", "FORMAT", "text (the default), jsonl or csv", flags::word(options->format)},
           flags::json_option(options->json, "The same as --format jsonl"),
           {"--bom", "", "Start with a byte-order mark, which Excel needs to read UTF-8",
            flags::turn_on(options->with_mark)},
           terminal::server_option("--server", options->server),
           terminal::pin_option(options->server)}),
      .run = [options] { return run_export(*options); }};
}

}  // namespace battisi::cli
