// The sides of the games that a round robin still has to play, chosen so that all end as even as
// the games already paired allow.
#pragma once

#include <cstddef>
#include <vector>

namespace battisi::scoring {

class SidePlan {
 public:
  // Of each player's games so far: those as Red, less those as Blue.
  explicit SidePlan(std::vector<int> surplus);

  // Red goes to whoever has less of it so far.
  void add(std::size_t one, std::size_t another, bool is_next);
  // It changes the games that are next only where the later ones are not enough.
  void balance();
  bool is_red(std::size_t one, std::size_t against) const;

 private:
  enum class Game : unsigned char { none, later, next };

  bool pass_red_on(std::size_t from, Game most_urgent);

  std::vector<int> surplus_;
  std::vector<std::vector<Game>> as_red_;  // Of each player against each.
};

}  // namespace battisi::scoring
