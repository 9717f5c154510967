#include "server/cli/contest/entrants_elo.hpp"

#include <cmath>

#include "ai/elo.hpp"

namespace battisi::cli {
namespace {

// Player 0 is the imagined opponent, and the entrants follow in the order of the standings.
std::vector<ai::Meeting> meetings_in(const report::EventReport& report) {
  std::vector<ai::Meeting> meetings;
  meetings.reserve(report.standings.size());
  for (std::size_t row = 0; row < report.standings.size(); ++row)
    meetings.push_back({0, row + 1, 1, 0.5});
  for (const report::BoardGames& board : boards_in(report)) {
    if (board.is_bye()) continue;
    const std::string& first = board.first().red;
    const double points = board.points_of(first).halves / 2.0;
    const double games = points + board.points_of(*board.first().blue).halves / 2.0;
    meetings.push_back(
        {report.row_of(first) + 1, report.row_of(*board.first().blue) + 1, games, points});
  }
  return meetings;
}

}  // namespace

std::map<std::string, report::Elo> elo_of_entrants(const report::EventReport& report) {
  const auto ratings = ai::ratings_about_mean(report.standings.size() + 1, meetings_in(report));
  const auto rounded = [](double value) { return static_cast<int>(std::lround(value)); };
  std::map<std::string, report::Elo> elo;
  for (std::size_t row = 0; row < report.standings.size(); ++row) {
    const auto& [least, estimate, most] = ratings[row + 1];
    elo[report.standings[row].id] = {rounded(estimate), rounded(least), rounded(most)};
  }
  return elo;
}

}  // namespace battisi::cli
