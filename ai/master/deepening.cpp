#include "ai/master/deepening.hpp"

#include <algorithm>
#include <cstdlib>

namespace battisi::ai {
namespace {

constexpr int first_aspiration = 16;
// Turns this close in score count as equal.
constexpr int widest_tie = 3;

int nudged(int score, int by) { return is_decisive(score) ? score : score + by; }

}  // namespace

Deepening::Deepening(std::span<const RankedMove> moves, std::size_t wanted, TreeSearch& tree,
                     const Budget& budget, std::uint64_t seed)
    : wanted_(std::min(wanted, moves.size())), tree_(tree), budget_(budget), seed_(seed) {
  candidates_.reserve(moves.size());
  for (const RankedMove& each : moves) candidates_.push_back({each.move});
}

std::vector<Candidate> Deepening::run(int deepest, int static_score) {
  for (Candidate& each : candidates_) each.score = nudged(static_score, tie_bonus(each.move));
  const std::span leaders = std::span{candidates_}.first(wanted_);
  const auto confirmed = [this](const Candidate& each) { return is_confirmed(each); };
  while (depth_ < deepest && !std::ranges::all_of(leaders, confirmed) && deepen()) ++depth_;

  std::vector<Candidate> best(leaders.begin(), depth_ > 0 ? leaders.end() : leaders.begin() + 1);
  for (Candidate& each : best) each.score = nudged(each.score, -tie_bonus(each.move));
  return best;
}

// Searching on after a result is found makes it likely that the next search finds it again.
bool Deepening::is_confirmed(const Candidate& candidate) const {
  if (!is_decisive(candidate.score)) return false;
  const int size = std::abs(candidate.score);
  const int turns = (size > table_win_score ? win_score : table_win_score) - size;
  return depth_ >= std::min(turns, decided_at_ + 4);
}

// Each place goes to the best of the turns that have no earlier one.
bool Deepening::deepen() {
  for (std::size_t place = 0; place < wanted_; ++place) {
    if (!search_with_aspiration(place)) return false;
  }
  return true;
}

bool Deepening::search_with_aspiration(std::size_t place) {
  int centre = candidates_[place].score;
  int margin = depth_ < 3 || is_decisive(centre) ? 2 * infinite_score : first_aspiration;
  for (;; margin *= 3) {
    const Window window{std::max(centre - margin, -infinite_score),
                        std::min(centre + margin, infinite_score)};
    centre = search_root(place, window);
    if (budget_.spent()) return false;
    if (!is_decisive(centre)) decided_at_ = depth_ + 2;
    if (centre <= window.alpha || centre >= window.beta) continue;
    candidates_[place].score = centre;
    return true;
  }
}

// A turn that proves better takes the place at once, so an unfinished pass still counts.
int Deepening::search_root(std::size_t place, Window window) {
  const auto first = candidates_.begin() + static_cast<std::ptrdiff_t>(place);
  int best = -infinite_score;
  for (auto each = first; each != candidates_.end() && best < window.beta; ++each) {
    int score = each == first ? 0 : score_move(each->move, window.narrowest());
    if (each == first || score > window.alpha) score = score_move(each->move, window);
    if (budget_.spent()) break;
    best = std::max(best, score);
    if (score <= window.alpha) continue;
    window.alpha = score;
    if (score > -least_win_score) each->score = score;  // A loss needs every turn to be tried.
    if (score < window.beta) each->sequel = tree_.sequel();
    std::rotate(first, each, each + 1);
  }
  return best;
}

int Deepening::score_move(Move move, Window window) {
  const int bonus = tie_bonus(move);
  const Window own{nudged(window.alpha, -bonus), nudged(window.beta, -bonus)};
  return nudged(tree_.score_root_move(move, depth_ + 1, own), bonus);
}

int Deepening::tie_bonus(Move move) const {
  return Random{seed_ ^ move.word()}.between(0, widest_tie);
}

}  // namespace battisi::ai
