#include "ai/lab/tally.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ai/elo.hpp"

namespace battisi::lab {
namespace {

double elo_at(double score) {
  score = std::clamp(score, 0.001, 0.999);
  return 400 * std::log10(score / (1 - score));
}

double score_at(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

}  // namespace

void Tally::add(Outcome first_game, Outcome second_game) {
  const auto first = static_cast<std::size_t>(first_game);
  const auto second = static_cast<std::size_t>(second_game);
  ++games_[first];
  ++games_[second];
  ++pairs_[first + second];
}

int Tally::pairs() const { return std::accumulate(pairs_.begin(), pairs_.end(), 0); }

double Tally::score() const {
  return (2 * games(Outcome::won) + games(Outcome::drawn)) / (4.0 * pairs());
}

// One imagined pair, spread over every result, keeps a run of draws from looking like certainty.
double Tally::variance_of_score() const {
  double squares = 0;
  for (std::size_t halves = 0; halves < pairs_.size(); ++halves) {
    squares += (pairs_[halves] + 0.2) * std::pow(static_cast<double>(halves) / 4 - score(), 2);
  }
  return squares / (pairs() + 1) / pairs();
}

Elo Tally::elo() const {
  const double margin = 1.96 * std::sqrt(variance_of_score());
  return {elo_at(score() - margin), elo_at(score()), elo_at(score() + margin)};
}

double Tally::log_likelihood_ratio(double elo) const {
  const double hoped = score_at(elo);
  return (hoped - 0.5) * (2 * score() - 0.5 - hoped) / (2 * variance_of_score());
}

std::vector<double> fit_ratings(std::size_t players, std::span<const Pairing> pairings) {
  std::vector<ai::Meeting> meetings;
  for (const auto& [first, second, tally] : pairings) {
    const double games = 2 * tally.pairs() + 1;
    meetings.push_back({first, second, games, tally.score() * (games - 1) + 0.5});
  }
  return ai::fit_ratings(players, meetings);
}

}  // namespace battisi::lab
