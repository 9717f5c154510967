// `battisi archive list`: one line for each game, newest first.
#include <fmt/core.h>

#include <iostream>
#include <limits>
#include <memory>

#include "battisi/engine/notation.hpp"
#include "server/archive/json_export.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/records/views.hpp"
#include "server/store/query/game_scan.hpp"

namespace battisi::cli {
namespace {

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

struct ListOptions {
  FolderChoice folder;
  archive::Filter filter;
  std::int64_t limit = no_limit;
  bool json = false;
};

// The names come last, since their width on a terminal is not known.
void print_row(std::string_view id, std::string_view begun, std::string_view score,
               std::string_view reason, std::string_view players) {
  std::cout << fmt::format("{:<8}{:<18}{:<9}{:<16}{}\n", id, begun, score, reason, players);
}

std::string_view reason_text(const records::GameRecord& game) {
  if (game.own_ruling) return "own_ruling";
  if (game.ruling) return name_of(*game.ruling);
  return game.result ? name_of(public_result(*game.result).reason) : name_of(game.status);
}

void print_listing(const records::GameRecord& game) {
  print_row(game.id, minute_text(game.created.since_1970), score_text(public_result(game)),
            reason_text(game), seat_label(game.seats.red) + " v " + seat_label(game.seats.blue));
}

int run_list(const ListOptions& options) {
  check_filter(options.filter);
  store::Database database = options.folder.open();
  std::int64_t listed = 0;
  terminal::Progress progress;
  const auto print = [&](const records::GameSummary& game) {
    if (options.json) {
      std::cout << archive::listing_json(game.record, game.ply) << '\n';
    } else {
      if (listed == 0) print_row("Game", "Begun (UTC)", "Result", "Reason", "Red v Blue");
      print_listing(game.record);
    }
    return ++listed < options.limit && std::cout.good();
  };
  const int status =
      scan_matching(database, options.filter, {.newest_first = true, .visit = print}, progress);
  if (listed == 0 && !options.json) std::cerr << "No games found.\n";
  return status;
}

}  // namespace

flags::Command list_command() {
  const auto options = std::make_shared<ListOptions>();
  return {.name = "list",
          .help = "List games, newest first",
          .options =
              with_filter_options(options->filter, {folder_option(options->folder),
                                                    flags::json_option(options->json),
                                                    {"--limit", "N", "Stop after this many",
                                                     flags::number(options->limit, 1, no_limit)}}),
          .run = [options] { return run_list(*options); }};
}

}  // namespace battisi::cli
