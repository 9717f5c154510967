#include "server/scoring/side_plan.hpp"

#include <optional>
#include <utility>

namespace battisi::scoring {

SidePlan::SidePlan(std::vector<int> surplus)
    : surplus_(std::move(surplus)),
      as_red_(surplus_.size(), std::vector<Game>(surplus_.size(), Game::none)) {}

void SidePlan::add(std::size_t one, std::size_t another, bool is_next) {
  if (surplus_[one] > surplus_[another]) std::swap(one, another);
  as_red_[one][another] = is_next ? Game::next : Game::later;
  ++surplus_[one];
  --surplus_[another];
}

// When nobody can pass Red on, no other choice of sides is more even.
void SidePlan::balance() {
  for (const Game most_urgent : {Game::later, Game::next}) {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (std::size_t from = 0; from < surplus_.size(); ++from)
        has_changed |= pass_red_on(from, most_urgent);
    }
  }
}

bool SidePlan::is_red(std::size_t one, std::size_t against) const {
  return as_red_[one][against] != Game::none;
}

// Swaps the sides along a chain of games, each with the last one's Blue as its Red, that leads to
// someone with much less of it. Those in between end with as much as before.
bool SidePlan::pass_red_on(std::size_t from, Game most_urgent) {
  std::vector<std::optional<std::size_t>> reached_from(surplus_.size());
  reached_from[from] = from;
  std::vector<std::size_t> reached{from};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const std::size_t red = reached[next];
    if (surplus_[from] - surplus_[red] > 2) {
      surplus_[from] -= 2;
      surplus_[red] += 2;
      for (std::size_t at = red; at != from; at = *reached_from[at])
        std::swap(as_red_[*reached_from[at]][at], as_red_[at][*reached_from[at]]);
      return true;
    }
    for (std::size_t blue = 0; blue < surplus_.size(); ++blue) {
      if (reached_from[blue] || !is_red(red, blue) || as_red_[red][blue] > most_urgent) continue;
      reached_from[blue] = red;
      reached.push_back(blue);
    }
  }
  return false;
}

}  // namespace battisi::scoring
