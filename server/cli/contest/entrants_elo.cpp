#include "server/cli/contest/entrants_elo.hpp"

#include <cmath>
#include <numeric>

#include "ai/elo.hpp"

namespace battisi::cli {
namespace {

// Player 0 is the imagined opponent, and the entrants follow in the order of the standings.
std::vector<ai::Meeting> meetings_in(const terminal::EventReport& report) {
  std::vector<ai::Meeting> meetings;
  std::map<std::string, std::size_t> players;
  for (const protocol::Standing& standing : report.standings) {
    players.emplace(standing.id, players.size() + 1);
    meetings.push_back({0, players.size(), 1, 0.5});
  }
  for (const terminal::BoardGames& board : boards_in(report)) {
    if (board.is_bye()) continue;
    const std::string& first = board.first().red;
    const double points = board.points_of(first).halves / 2.0;
    const double games = points + board.points_of(*board.first().blue).halves / 2.0;
    meetings.push_back({players.at(first), players.at(*board.first().blue), games, points});
  }
  return meetings;
}

}  // namespace

std::map<std::string, terminal::Elo> elo_of_entrants(const terminal::EventReport& report) {
  constexpr double deviations_for_95 = 1.96;
  const std::vector<ai::Meeting> meetings = meetings_in(report);
  const std::size_t entrants = report.standings.size();
  const std::vector<double> ratings = ai::fit_ratings(entrants + 1, meetings);
  const std::vector<double> deviations = ai::deviations_from_mean(ratings, meetings);
  const double mean =
      std::reduce(ratings.begin() + 1, ratings.end()) / static_cast<double>(entrants);
  const auto rounded = [](double value) { return static_cast<int>(std::lround(value)); };
  std::map<std::string, terminal::Elo> elo;
  for (std::size_t each = 1; each <= entrants; ++each) {
    const double value = ratings[each] - mean;
    const double margin = deviations_for_95 * deviations[each];
    elo[report.standings[each - 1].id] = {rounded(value), rounded(value - margin),
                                          rounded(value + margin)};
  }
  return elo;
}

}  // namespace battisi::cli
