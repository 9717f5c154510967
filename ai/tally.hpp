// The statistics of a match. The two games from one opening are not independent, so intervals
// and tests take the pair as their unit.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "ai/elo.hpp"
#include "battisi/engine/game.hpp"

namespace battisi::ai {

// The value is in half points.
enum class Outcome : std::uint8_t { lost, drawn, won };

// A game of a match, as the first player saw it.
struct ScoredGame {
  ScoredGame(const Game& game, Side first, std::optional<Side> winner);

  Outcome outcome;
  std::uint64_t fingerprint;  // Of the sides, the start, the moves and the outcome.
};

// No rating or bound goes beyond it, so as a bound it stands for none.
inline constexpr double widest_elo = 1200;

// With 5% errors of both kinds, a test ends when its ratio passes plus or minus ln(19).
inline constexpr double sprt_bound = 2.944;

class Tally {
 public:
  void add(Outcome first_game, Outcome second_game);
  // Those of one opening. A game that was played before tells nothing new, and is only a repeat.
  void add(std::span<const ScoredGame> games);

  int games(Outcome outcome) const { return games_[static_cast<std::size_t>(outcome)]; }
  int games() const { return games_[0] + games_[1] + games_[2]; }
  int repeats() const { return repeats_; }
  // The share of the points, from 0 to 1. This and the following need a game.
  double score() const;
  // A clean sweep gets one imagined draw, since it has no finite rating.
  Elo elo() const;
  // For "stronger by `elo`" against "no stronger", in the normal approximation.
  double log_likelihood_ratio(double elo) const;
  // Which of the two the sequential test accepts, if it ends here.
  std::optional<bool> is_stronger_by(double elo) const;

 private:
  void count(std::span<const Outcome> outcomes);
  int units() const;
  double variance_of_score() const;

  std::array<int, 3> games_{};
  std::array<int, 5> pairs_{};  // By half points.
  std::array<int, 3> lone_{};   // Games whose partner was a repeat, or was not played.
  std::unordered_set<std::uint64_t> seen_;
  int repeats_ = 0;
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

}  // namespace battisi::ai
