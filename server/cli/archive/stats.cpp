// `battisi archive stats`: wins, draws and losses.
#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "battisi/engine/text.hpp"
#include "server/archive/statistics.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {
namespace {

using archive::Score;
using archive::Statistics;
using archive::StatsRow;
using archive::Tally;

struct StatsOptions {
  FolderChoice folder;
  archive::Filter filter;
  archive::Grouping grouping = archive::Grouping::player;
  bool json = false;
};

void add_score(boost::json::object& row, const Score& score) {
  row["wins"] = score.wins;
  row["draws"] = score.draws;
  row["losses"] = score.losses;
}

void add_tally(boost::json::object& row, const Tally& tally) {
  add_score(row, tally.plain);
  add_score(row["apart"].emplace_object(), tally.apart);
}

void print_rows_json(std::string_view kind, const std::vector<StatsRow>& rows) {
  for (const auto& [who, tally] : rows) {
    boost::json::object row{
        {"kind", kind}, {"id", nullptr}, {"name", printable(who.name)}, {"guru", nullptr}};
    if (who.player) row["id"] = records::player_id_text(*who.player);
    if (who.guru) row["guru"] = printable(*who.guru);
    add_tally(row, tally);
    terminal::print_json(row);
  }
}

void print_statistics_json(const Statistics& statistics) {
  print_rows_json("player", statistics.players());
  print_rows_json("opponent", statistics.opponents());
  print_rows_json("level", statistics.levels());
  boost::json::object row{{"kind", "red"}};
  add_tally(row, statistics.red());
  row["without_result"] = statistics.without_result();
  row["against_self"] = statistics.against_self();
  terminal::print_json(row);
}

// The name comes last, since its width on a terminal is not known.
constexpr std::string_view tally_row = "{:>8}{:>8}{:>8} {:>16}  {}\n";

void print_tally(const Tally& tally, std::string_view name) {
  const auto& [plain, apart] = tally;
  const std::string apart_text =
      apart.games() == 0 ? "-" : fmt::format("{}/{}/{}", apart.wins, apart.draws, apart.losses);
  std::cout << fmt::format(tally_row, plain.wins, plain.draws, plain.losses, apart_text, name);
}

void print_table(std::string_view heading, const std::vector<StatsRow>& rows) {
  if (rows.empty()) return;
  std::cout << fmt::format(tally_row, "Wins", "Draws", "Losses", "Apart (W/D/L)", heading);
  for (const auto& [who, tally] : rows) print_tally(tally, seat_label(who));
  std::cout << '\n';
}

void print_statistics(const Statistics& statistics) {
  print_table("Player", statistics.players());
  print_table("Against", statistics.opponents());
  print_table("Against the Guru", statistics.levels());
  const auto& [plain, apart] = statistics.red();
  std::cout << counted(plain.games(), "game") << ": Red won " << plain.wins << ", Blue won "
            << plain.losses << ", " << plain.draws << " drawn.\n";
  if (apart.games() > 0)
    std::cout << "Apart: " << counted(apart.games(), "game")
              << " with hints, takebacks or a position that a player set up.\n";
  if (statistics.without_result() + statistics.against_self() > 0) {
    std::cout << "Not counted: " << statistics.without_result() << " unfinished or aborted, "
              << statistics.against_self() << " against oneself.\n";
  }
}

int run_stats(const StatsOptions& options) {
  check_filter(options.filter);
  store::Database database = options.folder.open();
  Statistics statistics{options.filter, options.grouping};
  terminal::Progress progress{"Counting"};
  const auto count = [&](const records::GameSummary& game) {
    statistics.add(game.record);
    return true;
  };
  const auto show = [&](double done) { progress.update(done); };
  const int status =
      scan_matching(database, options.filter, {.visit = count, .on_progress = show}, progress);
  options.json ? print_statistics_json(statistics) : print_statistics(statistics);
  return status;
}

}  // namespace

flags::Command stats_command() {
  const auto options = std::make_shared<StatsOptions>();
  return {.name = "stats",
          .help = "Count wins, draws and losses; with --player, head to head",
          .options = with_filter_options(
              options->filter,
              {folder_option(options->folder),
               flags::json_option(options->json),
               {"--by", "WHAT", "player (the default), or name to join everyone who shares one",
                flags::word(options->grouping)}}),
          .run = [options] { return run_stats(*options); }};
}

}  // namespace battisi::cli
