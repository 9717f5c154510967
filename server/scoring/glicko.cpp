#include "server/scoring/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace battisi::scoring {
namespace {

constexpr double rating_scale = 173.7178;
constexpr double tau = 0.5;  // How fast the volatility may change.

double squared(double number) { return number * number; }

// It is the root of `slope`, found by the Illinois method. All are on the system's own scale.
double next_volatility(double volatility, double deviation, double variance, double improvement) {
  constexpr double precision = 1e-6;
  constexpr int most_steps = 100;
  const double start = std::log(squared(volatility));
  const double spread = squared(deviation) + variance;
  const auto slope = [&](double log_square) {
    const double square = std::exp(log_square);
    return square * (squared(improvement) - spread - square) / (2 * squared(spread + square)) -
           (log_square - start) / squared(tau);
  };
  double kept = start;
  double latest = start - tau;
  if (squared(improvement) > spread) {
    latest = std::log(squared(improvement) - spread);
  } else {
    for (int step = 0; step < most_steps && slope(latest) < 0; ++step) latest -= tau;
  }
  double kept_slope = slope(kept);
  double latest_slope = slope(latest);
  for (int step = 0; step < most_steps && std::abs(latest - kept) > precision; ++step) {
    const double next = kept + (kept - latest) * kept_slope / (latest_slope - kept_slope);
    const double next_slope = slope(next);
    if (next_slope * latest_slope <= 0) {
      kept = latest;
      kept_slope = latest_slope;
    } else {
      kept_slope /= 2;
    }
    latest = next;
    latest_slope = next_slope;
  }
  return std::exp(kept / 2);
}

}  // namespace

Rating rating_after(const Rating& before, std::span<const RatedGame> games) {
  double information = 0;
  double surprise = 0;
  for (const auto& [opponent, score] : games) {
    const double weight =
        1 / std::sqrt(1 + 3 * squared(opponent.deviation / rating_scale / std::numbers::pi));
    // Bounded, so that no gap between two ratings makes a result certain.
    const double lead =
        std::clamp(weight * (before.value - opponent.value) / rating_scale, -20.0, 20.0);
    const double expected = 1 / (1 + std::exp(-lead));
    information += squared(weight) * expected * (1 - expected);
    surprise += weight * (score - expected);
  }
  const double deviation = before.deviation / rating_scale;
  const double volatility =
      next_volatility(before.volatility, deviation, 1 / information, surprise / information);
  const double variance = 1 / (1 / (squared(deviation) + squared(volatility)) + information);
  return {before.value + rating_scale * variance * surprise,
          std::clamp(rating_scale * std::sqrt(variance), Rating::least_deviation,
                     Rating::most_deviation),
          volatility};
}

}  // namespace battisi::scoring
