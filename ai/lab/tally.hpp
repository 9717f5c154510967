// The statistics of a match. The two games from one opening are not independent, so intervals
// and tests take the pair as their unit.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace battisi::lab {

// The value is in half points.
enum class Outcome : std::uint8_t { lost, drawn, won };

struct Elo {
  double least;  // The 95% interval.
  double estimate;
  double most;
};

// With 5% errors of both kinds, a test ends when its ratio passes plus or minus ln(19).
inline constexpr double sprt_bound = 2.944;

class Tally {
 public:
  void add(Outcome first_game, Outcome second_game);

  int games(Outcome outcome) const { return games_[static_cast<std::size_t>(outcome)]; }
  int pairs() const;
  // The share of the points, from 0 to 1. This and the following need a pair.
  double score() const;
  // Kept within 1200 either way, since a clean sweep has no finite rating.
  Elo elo() const;
  // For "stronger by `elo`" against "no stronger", in the normal approximation.
  double log_likelihood_ratio(double elo) const;

 private:
  double variance_of_score() const;

  std::array<int, 3> games_{};
  std::array<int, 5> pairs_{};  // By half points.
};

struct Pairing {
  std::size_t first;
  std::size_t second;
  Tally tally;  // For the first.
};

// The ratings under which each player's expected points equal its real ones, with player 0 at 0.
// Each pairing gets one imagined draw, so that a clean sweep has a finite rating. Every player
// must be linked to the others by pairings.
std::vector<double> fit_ratings(std::size_t players, std::span<const Pairing> pairings);

}  // namespace battisi::lab
