// `battisi archive openings`: the turns played in a position, with their games and scores.
#include "server/archive/openings.hpp"

#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "battisi/engine/notation.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

using archive::OpeningRow;

struct OpeningsOptions {
  FolderChoice folder;
  archive::Filter filter;
  bool json = false;
};

// From 0 to 1, if any game has a result.
std::optional<double> share_of_points(const archive::Score& score) {
  if (score.games() == 0) return std::nullopt;
  return static_cast<double>(2 * score.wins + score.draws) / static_cast<double>(2 * score.games());
}

void print_opening_json(const OpeningRow& row) {
  boost::json::array mirrors;
  for (const Path& mirror : row.mirrors) mirrors.push_back(terminal::path_json(mirror));
  const auto share = share_of_points(row.score);
  terminal::print_json({{"side", name_of(row.side)},
                        {"turn", path_text(row.path)},
                        {"path", terminal::path_json(row.path)},
                        {"mirrors", std::move(mirrors)},
                        {"games", row.games},
                        {"wins", row.score.wins},
                        {"draws", row.score.draws},
                        {"losses", row.score.losses},
                        {"score", share ? boost::json::value(*share) : nullptr},
                        {"position", position_text(row.after)}});
}

void print_openings(const std::vector<OpeningRow>& rows) {
  constexpr std::string_view layout = "{:<21} {:>7} {:>7} {:>7} {:>7} {:>6}  {}\n";
  std::cout << fmt::format(layout, "Turn", "Games", "Wins", "Draws", "Losses", "Score",
                           "Position after it");
  for (const OpeningRow& row : rows) {
    std::string turn = terminal::side_text(row.side) + ' ' + path_text(row.path);
    for (const Path& mirror : row.mirrors) turn += " or " + path_text(mirror);
    const auto share = share_of_points(row.score);
    std::cout << fmt::format(layout, turn, row.games, row.score.wins, row.score.draws,
                             row.score.losses, share ? fmt::format("{:.0f}%", 100 * *share) : "-",
                             position_text(row.after));
  }
}

int run_openings(const OpeningsOptions& options) {
  check_filter(options.filter);
  store::Database database = options.folder.open();
  archive::Openings openings{options.filter.position};
  terminal::Progress progress{"Searching"};
  const auto count = [&](const records::GameSummary& game) {
    openings.add(game.record);
    return true;
  };
  const auto show = [&](double done) { progress.update(done); };
  const int status =
      scan_matching(database, options.filter, {.visit = count, .on_progress = show}, progress);
  const std::vector<OpeningRow> rows = openings.rows();
  if (options.json) {
    for (const OpeningRow& row : rows) print_opening_json(row);
  } else if (rows.empty()) {
    std::cerr << "No game went on from this position.\n";
  } else {
    print_openings(rows);
  }
  return status;
}

}  // namespace

flags::Command openings_command() {
  const auto options = std::make_shared<OpeningsOptions>();
  return {.name = "openings",
          .help = "The turns played at the start, or at --position, with their games and scores",
          .options = with_filter_options(
              options->filter, {folder_option(options->folder), flags::json_option(options->json)}),
          .run = [options] { return run_openings(*options); }};
}

}  // namespace battisi::cli
