#include "ai/openings.hpp"

#include <unordered_set>

namespace battisi::ai {
namespace {

// A step by each side that leaves no bead exposed, if a few tries find them.
Position two_steps_on(const Position& from, Random& random) {
  constexpr int tries = 50;
  for (int each = 0; each < tries; ++each) {
    const Position between = from.after(random_move(from, random));
    if (!is_calm(between)) continue;
    Position position = between.after(random_move(between, random));
    position.quiet = 0;
    if (is_calm(position)) return position;
  }
  return from;
}

}  // namespace

std::vector<Position> fresh_openings(std::uint64_t seed, std::size_t wanted) {
  constexpr std::size_t level_ones = 200;  // They are slow to find, and begin to run short.
  Random random{seed};
  std::vector<Position> openings;
  std::unordered_set<std::uint64_t> seen;
  while (openings.size() < wanted) {
    const Position next = openings.size() < level_ones
                              ? level_opening(random)
                              : two_steps_on(random.pick(openings), random);
    if (seen.insert(scramble(next.mover) ^ next.enemy).second) openings.push_back(next);
  }
  return openings;
}

}  // namespace battisi::ai
