#include "ai/lab/ratings.hpp"

#include "ai/elo.hpp"

namespace battisi::lab {

std::vector<double> fit_ratings(std::size_t players, std::span<const Pairing> pairings) {
  std::vector<ai::Meeting> meetings;
  for (const auto& [first, second, tally] : pairings) {
    const double games = 2 * tally.pairs() + 1;
    meetings.push_back({first, second, games, tally.score() * (games - 1) + 0.5});
  }
  return ai::fit_ratings(players, meetings);
}

}  // namespace battisi::lab
