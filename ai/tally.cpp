#include "ai/tally.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "battisi/engine/random.hpp"

namespace battisi::ai {
namespace {

double score_at(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

double elo_at(double score) {
  if (score <= score_at(-widest_elo)) return -widest_elo;
  return score >= score_at(widest_elo) ? widest_elo : 400 * std::log10(score / (1 - score));
}

// How much wider Student's interval is than the normal one, to the first order.
double widening_for(int samples) {
  return 1 + (deviations_for_95 * deviations_for_95 + 1) / (4 * samples);
}

}  // namespace

ScoredGame::ScoredGame(const Game& game, Side first, std::optional<Side> winner)
    : outcome(!winner ? Outcome::drawn : (winner == first ? Outcome::won : Outcome::lost)),
      fingerprint(static_cast<std::uint64_t>(outcome)) {
  const auto mix = [this](std::uint64_t word) { fingerprint = Random{fingerprint}.next() ^ word; };
  mix(game.start().beads(first));
  mix(game.start().beads(other(first)));
  mix(game.start().turn == first ? 1 : 0);
  for (const auto& [hop] : game.actions()) mix(hop ? Move{hop->from, hop->to}.word() : 0);
}

void Tally::add(Outcome first_game, Outcome second_game) {
  count(std::array{first_game, second_game});
}

void Tally::add(std::span<const ScoredGame> games) {
  std::vector<Outcome> fresh;
  for (const ScoredGame& game : games) {
    if (seen_.insert(game.fingerprint).second) fresh.push_back(game.outcome);
  }
  repeats_ += static_cast<int>(games.size() - fresh.size());
  count(fresh);
}

void Tally::count(std::span<const Outcome> outcomes) {
  assert(outcomes.size() <= 2);
  std::size_t halves = 0;
  for (const Outcome outcome : outcomes) {
    ++games_[static_cast<std::size_t>(outcome)];
    halves += static_cast<std::size_t>(outcome);
  }
  if (outcomes.size() == 2) ++pairs_[halves];
  if (outcomes.size() == 1) ++lone_[halves];
}

int Tally::units() const {
  return std::reduce(pairs_.begin(), pairs_.end()) + std::reduce(lone_.begin(), lone_.end());
}

double Tally::score() const {
  return (2 * games(Outcome::won) + games(Outcome::drawn)) / (2.0 * games());
}

// One imagined pair, spread over every result, keeps a run of draws from looking like certainty.
double Tally::variance_of_score() const {
  const auto square = [this](std::size_t halves, int of_games) {
    return std::pow(static_cast<double>(halves) / 2 - of_games * score(), 2);
  };
  double squares = 0;
  for (std::size_t halves = 0; halves < pairs_.size(); ++halves)
    squares += (pairs_[halves] + 0.2) * square(halves, 2);
  for (std::size_t halves = 0; halves < lone_.size(); ++halves)
    squares += lone_[halves] * square(halves, 1);
  return squares * units() / (units() + 1) * std::pow(widening_for(units()) / games(), 2);
}

Elo Tally::elo() const {
  const double margin = deviations_for_95 * std::sqrt(variance_of_score());
  const double imagined = 0.5 / (games() + 1);
  return {elo_at(score() - margin), elo_at(std::clamp(score(), imagined, 1 - imagined)),
          elo_at(score() + margin)};
}

double Tally::log_likelihood_ratio(double elo) const {
  const double hoped = score_at(elo);
  return (hoped - 0.5) * (2 * score() - 0.5 - hoped) / (2 * variance_of_score());
}

std::optional<bool> Tally::is_stronger_by(double elo) const {
  const double ratio = log_likelihood_ratio(elo);
  if (std::abs(ratio) < sprt_bound) return std::nullopt;
  return ratio > 0;
}

std::vector<double> fit_ratings(std::size_t players, std::span<const Pairing> pairings) {
  std::vector<Meeting> meetings;
  for (const auto& [first, second, tally] : pairings)
    meetings.push_back({first, second, tally.games() + 1.0, tally.score() * tally.games() + 0.5});
  return fit_ratings(players, meetings);
}

}  // namespace battisi::ai
