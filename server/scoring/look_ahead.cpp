#include "server/scoring/look_ahead.hpp"

#include <algorithm>
#include <utility>

#include "battisi/engine/random.hpp"

namespace battisi::scoring {
namespace {

// A step is a look at one node.
constexpr std::int64_t steps_in_dead_ends = 10'000;  // Times the number of the attempt.
constexpr int attempts_of_search = 12;
// For finding the aim, and again for all the rounds that are then asked about.
constexpr std::int64_t steps_of_stage = 6'000'000;

// Pairs one round after another, and goes back from a dead end. What it does from a round on
// depends only on what is left, so the next round's search finds again what this one's found.
class RoundSearch {
 public:
  RoundSearch(Prospects prospects, int second_byes)
      : unmet_(std::move(prospects.unmet)),
        bye_(unmet_.size() - (prospects.has_bye ? 1 : 0)),
        second_byes_(second_byes),
        first_round_(unmet_.size()) {
    for (std::size_t node = 0; node < unmet_.size(); ++node) everyone_.set(node);
  }

  // Gives whether the two meet for the first time, which only a second bye does not.
  bool meet(std::size_t one, std::size_t another) {
    const bool is_new = unmet_[one][another];
    unmet_[one][another] = unmet_[another][one] = false;
    if (!is_new) --second_byes_;
    return is_new;
  }

  // Takes what it spends from `steps`. An early choice can lead to very many dead ends, so starting
  // afresh in another order is quicker than trying them all.
  bool finds(int rounds, bool begins_with_first_bye, std::int64_t& steps) {
    const std::int64_t without_dead_ends = std::ssize(unmet_) * std::ssize(unmet_) * rounds / 2;
    for (attempt_ = 1; attempt_ <= attempts_of_search; ++attempt_) {
      const std::int64_t allowed = without_dead_ends + attempt_ * steps_in_dead_ends;
      steps_left_ = allowed;
      const bool is_found = pair_rounds(rounds, !begins_with_first_bye);
      steps -= allowed - steps_left_;
      if (is_found || steps_left_ > 0) return is_found;
    }
    return false;
  }

  const Partners& first_round() const { return first_round_; }

 private:
  struct Round {
    int left = 0;  // This one too.
    bool may_repeat_bye = true;
  };

  void part(std::size_t one, std::size_t another, bool was_new) {
    unmet_[one][another] = unmet_[another][one] = was_new;
    if (!was_new) ++second_byes_;
  }

  int slack_of(std::size_t node, int rounds) const {
    return static_cast<int>(unmet_[node].count()) - rounds;
  }

  // Byes make up for the opponents that players lack, one in each round.
  bool has_enough_opponents(int rounds) const {
    const bool has_bye = bye_ < unmet_.size();
    int byes = 0;
    int second_byes = 0;
    for (std::size_t player = 0; player < bye_; ++player) {
      const int lacking = -slack_of(player, rounds);
      byes += std::max(0, lacking + int{has_bye && unmet_[player][bye_]});
      second_byes += std::max(0, lacking);
    }
    if (has_bye) second_byes = std::max(second_byes, -slack_of(bye_, rounds));
    return byes <= rounds && second_byes <= second_byes_;
  }

  // An odd number of players who may meet only each other need the bye in every round.
  bool has_no_stranded_group() const {
    std::size_t odd_groups = 0;
    Nodes seen;
    std::vector<std::size_t> group;
    for (std::size_t first = 0; first < bye_; ++first) {
      if (seen[first]) continue;
      seen.set(first);
      group = {first};
      for (std::size_t next = 0; next < group.size(); ++next) {
        const Nodes more = unmet_[group[next]] & ~seen;
        for (std::size_t player = more.any() ? first : bye_; player < bye_; ++player) {
          if (more[player]) group.push_back(player);
        }
        seen |= more;
      }
      odd_groups += group.size() % 2;
    }
    return odd_groups <= unmet_.size() - bye_;
  }

  Nodes options_of(std::size_t node, const Nodes& free, Round round) const {
    Nodes options = unmet_[node];
    if (second_byes_ > 0 && round.may_repeat_bye) {
      if (node == bye_) options = everyone_;
      options[bye_] = node != bye_;
    }
    return options & free;
  }

  bool pair_rounds(int rounds, bool may_repeat_bye) {
    if (rounds == 0) return true;
    steps_left_ -= 3 * std::ssize(unmet_);
    return has_enough_opponents(rounds) && has_no_stranded_group() &&
           pair_rest(everyone_, {rounds, may_repeat_bye});
  }

  // Whoever has the fewest options comes first.
  std::size_t hardest_of(const Nodes& free, Round round) {
    std::pair<std::size_t, std::size_t> hardest{unmet_.size(), 0};
    for (std::size_t node = 0; node < unmet_.size(); ++node) {
      if (free[node]) hardest = std::min(hardest, {options_of(node, free, round).count(), node});
    }
    steps_left_ -= std::ssize(unmet_);
    return hardest.second;
  }

  bool pair_rest(const Nodes& free, Round round) {
    if (free.none()) return pair_rounds(round.left - 1, true);
    const std::size_t node = hardest_of(free, round);
    const Nodes options = options_of(node, free, round);
    // If it must meet them all, any may be first, since the rounds can change places.
    const bool is_any_as_good =
        free == everyone_ && second_byes_ == 0 && slack_of(node, round.left) == 0;
    // Taking them in order would leave closed groups, which are what makes a dead end.
    const int order = round.left * attempts_of_search + attempt_;
    const std::uint64_t seed = scramble(static_cast<std::uint64_t>(order));
    const auto start = static_cast<std::size_t>(scramble(seed + node) % unmet_.size());
    for (std::size_t step = 0; step < unmet_.size() && steps_left_ > 0; ++step) {
      const std::size_t partner = (start + step) % unmet_.size();
      if (!options[partner]) continue;
      const bool is_new = meet(node, partner);
      if (pair_rest(Nodes{free}.reset(node).reset(partner), round)) {
        // The first round is the last to come back here.
        first_round_[node] = partner;
        first_round_[partner] = node;
        return true;
      }
      part(node, partner, is_new);
      if (is_any_as_good) break;
    }
    return false;
  }

  std::vector<Nodes> unmet_;
  std::size_t bye_;  // Also the number of players.
  int second_byes_;  // That it may still give.
  Partners first_round_;
  Nodes everyone_;
  int attempt_ = 0;
  std::int64_t steps_left_ = 0;  // Of this attempt.
};

// By Dirac's theorem, players who may each meet half of the others can all be paired. This holds
// to the last round, whoever has the bye.
bool has_room_for(const Prospects& prospects, int rounds) {
  const std::size_t players = prospects.unmet.size() - (prospects.has_bye ? 1 : 0);
  const std::size_t needed = players / 2 + static_cast<std::size_t>(rounds) + 2;
  return std::all_of(prospects.unmet.begin(), prospects.unmet.begin() + static_cast<int>(players),
                     [&](const Nodes& unmet) { return unmet.count() >= needed; });
}

}  // namespace

LookAhead::LookAhead(Prospects prospects, int rounds, bool must_repeat_bye)
    : prospects_(std::move(prospects)), steps_left_(steps_of_stage) {
  if (must_repeat_bye) {
    for (Nodes& unmet : prospects_.unmet) unmet.reset(prospects_.unmet.size() - 1);
    prospects_.unmet.back().reset();
  }
  if (!has_room_for(prospects_, rounds)) take_aim(rounds, must_repeat_bye);
}

void LookAhead::take_aim(int rounds, bool must_repeat_bye) {
  std::int64_t steps = steps_of_stage;
  const auto reaches = [&](Aim aim) {
    RoundSearch search{prospects_, aim.second_byes};
    if (steps <= 0 || !search.finds(aim.rounds, !must_repeat_bye, steps)) return false;
    aim_ = aim;
    known_round_ = search.first_round();
    return true;
  };
  for (; rounds > 1 && !aim_; --rounds) {
    if (reaches({rounds, 0}) || !prospects_.has_bye || !reaches({rounds, rounds})) continue;
    int second_byes = 1;
    while (second_byes < rounds && !reaches({rounds, second_byes})) ++second_byes;
  }
}

bool LookAhead::allows(const Partners& round) {
  if (!aim_) return true;
  RoundSearch search{prospects_, aim_->second_byes};
  for (std::size_t node = 0; node < round.size(); ++node) {
    if (node < round[node]) search.meet(node, round[node]);
  }
  return search.finds(aim_->rounds - 1, false, steps_left_);
}

}  // namespace battisi::scoring
