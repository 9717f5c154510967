// Elo ratings from the results of games among several players.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

namespace battisi::ai {

inline constexpr double deviations_for_95 = 1.96;

struct Elo {
  double least;  // The 95% interval.
  double estimate;
  double most;
};

// The games of two players, by their numbers.
struct Meeting {
  std::size_t first;
  std::size_t second;
  double games;
  double points;  // Of the first.
};

// In all of these, every player must be linked to the others, and have both won and dropped points.
// Intervals take each game for won or lost, so where many are drawn they err on the wide side.

// The ratings under which each player's expected points equal its real ones, with player 0 at 0.
std::vector<double> fit_ratings(std::size_t players, std::span<const Meeting> meetings);

// The same, as measured from the mean of all but player 0.
std::vector<Elo> ratings_about_mean(std::size_t players, std::span<const Meeting> meetings);

// The same, on the scale of the players whose ratings are known. There must be one.
std::vector<Elo> ratings_among(const std::map<std::size_t, double>& known, std::size_t players,
                               std::span<const Meeting> meetings);

}  // namespace battisi::ai
