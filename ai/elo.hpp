// Elo ratings from the results of games among several players.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace battisi::ai {

// The games of two players, by their numbers.
struct Meeting {
  std::size_t first;
  std::size_t second;
  double games;
  double points;  // Of the first.
};

// The ratings under which each player's expected points equal its real ones, with player 0 at 0.
// Every player must be linked to the others, and have both won and dropped points.
std::vector<double> fit_ratings(std::size_t players, std::span<const Meeting> meetings);

// The standard error of each fitted rating, as measured from the mean of all but player 0, whose
// own is given as 0. It takes each game for won or lost, so where many are drawn it errs on the
// wide side.
std::vector<double> deviations_from_mean(std::span<const double> ratings,
                                         std::span<const Meeting> meetings);

}  // namespace battisi::ai
