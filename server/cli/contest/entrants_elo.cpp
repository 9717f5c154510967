#include "server/cli/contest/entrants_elo.hpp"

#include <cmath>
#include <numeric>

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
  constexpr double deviations_for_95 = 1.96;
  const std::vector<ai::Meeting> meetings = meetings_in(report);
  const std::size_t entrants = report.standings.size();
  const std::vector<double> ratings = ai::fit_ratings(entrants + 1, meetings);
  const std::vector<double> deviations = ai::deviations_from_mean(ratings, meetings);
  const double mean =
      std::reduce(ratings.begin() + 1, ratings.end()) / static_cast<double>(entrants);
  const auto rounded = [](double value) { return static_cast<int>(std::lround(value)); };
  std::map<std::string, report::Elo> elo;
  for (std::size_t each = 1; each <= entrants; ++each) {
    const double value = ratings[each] - mean;
    const double margin = deviations_for_95 * deviations[each];
    elo[report.standings[each - 1].id] = {rounded(value), rounded(value - margin),
                                          rounded(value + margin)};
  }
  return elo;
}

}  // namespace battisi::cli
