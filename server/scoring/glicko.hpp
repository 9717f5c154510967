// Glicko-2, after Mark Glickman's "Example of the Glicko-2 system".
#pragma once

#include <span>

namespace battisi::scoring {

// A newcomer's, by default.
struct Rating {
  static constexpr double least_deviation = 45;
  static constexpr double most_deviation = 350;

  double value = 1500;
  double deviation = most_deviation;
  double volatility = 0.06;

  bool operator==(const Rating&) const = default;
};

struct RatedGame {
  Rating opponent;
  double score = 0;  // 0, 0.5 or 1.
};

// After one period with at least one game.
Rating rating_after(const Rating& before, std::span<const RatedGame> games);

}  // namespace battisi::scoring
