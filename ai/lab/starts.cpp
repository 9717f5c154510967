#include "ai/lab/starts.hpp"

#include <algorithm>
#include <array>

namespace battisi::lab {
namespace {

Bitboard some_of(Bitboard points, int wanted, Random& random) {
  Bitboard chosen = 0;
  int left = count(points);
  for (const Point point : PointsOf{points}) {
    if (random.between(1, left--) <= wanted - count(chosen)) chosen |= point.mask();
  }
  return chosen;
}

// Random steps that expose no bead, as far as a few tries find them.
Position wander(Position position, int turns, Random& random) {
  for (int tries = 20 * turns; turns > 0 && tries > 0 && position.can_move(); --tries) {
    const Position next = position.after(random_move(position, random));
    if (!is_calm(next)) continue;
    position = next;
    --turns;
  }
  position.quiet = 0;
  return position;
}

}  // namespace

Position scattered(Random& random, int mover, int enemy) {
  const Bitboard own = some_of(all_points, mover, random);
  return {own, some_of(all_points ^ own, enemy, random)};
}

Position training_start(Random& random, const Rules& rules) {
  constexpr std::array wide_leads{0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6};
  constexpr std::array close_leads{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 3};
  if (random.one_in(one_bead_tells(rules) ? 2 : 5)) return level_opening(random);
  const auto& leads = one_bead_tells(rules) ? close_leads : wide_leads;
  for (;;) {
    const int more = random.between(4, beads_per_side);
    const int fewer = std::max(2, more - random.pick(leads));
    Position position = Position::opening();
    position.mover = some_of(position.mover, more, random);
    position.enemy = some_of(position.enemy, fewer, random);
    if (more <= 7 && random.one_in(2)) position = scattered(random, more, fewer);
    position = wander(position, random.between(1, 30), random);
    if (is_playable(position, rules)) return position;
  }
}

}  // namespace battisi::lab
