#include "ai/elo.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace battisi::ai {
namespace {

using Matrix = std::vector<std::vector<double>>;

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

// Fisher's, of the ratings from player 1 on.
Matrix information_in(std::span<const double> ratings, std::span<const Meeting> meetings) {
  constexpr double slope = std::numbers::ln10 / 400;
  Matrix information(ratings.size(), std::vector<double>(ratings.size()));
  for (const auto& [first, second, games, points] : meetings) {
    const double share = 1 / (1 + std::exp(slope * (ratings[second] - ratings[first])));
    const double weight = games * share * (1 - share) * slope * slope;
    information[first][first] += weight;
    information[second][second] += weight;
    information[first][second] -= weight;
    information[second][first] -= weight;
  }
  information.erase(information.begin());
  for (std::vector<double>& row : information) row.erase(row.begin());
  return information;
}

}  // namespace

// Zermelo's iteration for the Bradley-Terry model.
std::vector<double> fit_ratings(std::size_t players, std::span<const Meeting> meetings) {
  constexpr int passes = 5000;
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
      strengths[each] *= std::sqrt(points[each] / expected[each]);
    }
  }
  const double anchor = strengths[0];
  for (double& strength : strengths) strength = 400 * std::log10(strength / anchor);
  return strengths;
}

std::vector<double> deviations_from_mean(std::span<const double> ratings,
                                         std::span<const Meeting> meetings) {
  Matrix covariance = information_in(ratings, meetings);
  invert(covariance);
  const auto mean_of = [](const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
  };
  std::vector<double> with_mean;
  for (const std::vector<double>& row : covariance) with_mean.push_back(mean_of(row));
  std::vector<double> deviations{0};
  for (std::size_t each = 0; each < covariance.size(); ++each)
    deviations.push_back(
        std::sqrt(covariance[each][each] - 2 * with_mean[each] + mean_of(with_mean)));
  return deviations;
}

}  // namespace battisi::ai
