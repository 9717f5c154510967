#include "ai/elo.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace battisi::ai {
namespace {

using Matrix = std::vector<std::vector<double>>;
using KnownRatings = std::map<std::size_t, double>;

// Gauss-Jordan. A positive definite matrix needs no exchange of rows.
void invert(Matrix& matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = std::exchange(matrix[pivot][pivot], 1);
    for (double& each : matrix[pivot]) each /= scale;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0);
      for (std::size_t column = 0; column < matrix.size(); ++column)
        matrix[row][column] -= factor * matrix[pivot][column];
    }
  }
}

// The inverse of Fisher's information. What is known does not vary.
Matrix covariance_of(std::span<const double> ratings, std::span<const Meeting> meetings,
                     const KnownRatings& known) {
  constexpr double slope = std::numbers::ln10 / 400;
  Matrix matrix(ratings.size(), std::vector<double>(ratings.size()));
  for (const auto& [first, second, games, points] : meetings) {
    const double share = 1 / (1 + std::exp(slope * (ratings[second] - ratings[first])));
    const double weight = games * share * (1 - share) * slope * slope;
    matrix[first][first] += weight;
    matrix[second][second] += weight;
    if (known.contains(first) || known.contains(second)) continue;
    matrix[first][second] -= weight;
    matrix[second][first] -= weight;
  }
  for (const auto& [player, rating] : known) matrix[player][player] = 1;
  invert(matrix);
  for (const auto& [player, rating] : known) matrix[player][player] = 0;
  return matrix;
}

// Zermelo's iteration for the Bradley-Terry model.
std::vector<double> fit_around(const KnownRatings& known, std::size_t players,
                               std::span<const Meeting> meetings) {
  constexpr int passes = 5000;
  const auto [anchor, anchored_at] = *known.begin();
  std::vector<double> strengths(players, 1);
  for (int pass = 0; pass < passes; ++pass) {
    std::vector<double> points(players);
    std::vector<double> expected(players);
    for (const auto& [first, second, games, won] : meetings) {
      const double share = strengths[first] / (strengths[first] + strengths[second]);
      points[first] += won;
      points[second] += games - won;
      expected[first] += games * share;
      expected[second] += games * (1 - share);
    }
    // Half steps, or two players would swing about their ratings for ever.
    for (std::size_t each = 0; each < players; ++each) {
      if (!known.contains(each)) strengths[each] *= std::sqrt(points[each] / expected[each]);
    }
    // The known ones move as one, which is much quicker than holding them still.
    double known_points = 0;
    double known_expected = 0;
    for (const auto& [player, rating] : known) {
      known_points += points[player];
      known_expected += expected[player];
    }
    const double base = strengths[anchor] * std::sqrt(known_points / known_expected);
    for (const auto& [player, rating] : known)
      strengths[player] = base * std::pow(10, (rating - anchored_at) / 400);
  }
  const double base = strengths[anchor];
  for (double& strength : strengths) strength = anchored_at + 400 * std::log10(strength / base);
  return strengths;
}

Elo with_interval(double rating, double variance) {
  const double margin = deviations_for_95 * std::sqrt(variance);
  return {rating - margin, rating, rating + margin};
}

double mean_after_first(const std::vector<double>& values) {
  return std::reduce(values.begin() + 1, values.end()) / static_cast<double>(values.size() - 1);
}

}  // namespace

std::vector<double> fit_ratings(std::size_t players, std::span<const Meeting> meetings) {
  return fit_around({{0, 0}}, players, meetings);
}

std::vector<Elo> ratings_about_mean(std::size_t players, std::span<const Meeting> meetings) {
  const std::vector<double> ratings = fit_ratings(players, meetings);
  const Matrix covariance = covariance_of(ratings, meetings, {{0, 0}});
  std::vector<double> with_mean;
  for (const std::vector<double>& row : covariance) with_mean.push_back(mean_after_first(row));
  std::vector<Elo> found(players);
  for (std::size_t each = 0; each < players; ++each) {
    found[each] =
        with_interval(ratings[each] - mean_after_first(ratings),
                      covariance[each][each] - 2 * with_mean[each] + mean_after_first(with_mean));
  }
  return found;
}

std::vector<Elo> ratings_among(const KnownRatings& known, std::size_t players,
                               std::span<const Meeting> meetings) {
  const std::vector<double> ratings = fit_around(known, players, meetings);
  const Matrix covariance = covariance_of(ratings, meetings, known);
  std::vector<Elo> found(players);
  for (std::size_t each = 0; each < players; ++each)
    found[each] = with_interval(ratings[each], covariance[each][each]);
  return found;
}

}  // namespace battisi::ai
