#include "battisi/engine/turns.hpp"

#include <cassert>

namespace battisi {

Path route_of(const Position& position, Move move) {
  if (move.captured() == 0) return {move.from(), move.to()};
  Path path{move.from()};
  [[maybe_unused]] const bool exhausted =
      walk_jumps(position, Rules{}, move.from().mask(), [&](Move so_far, bool /*may_end*/) {
        if ((so_far.captured() & ~move.captured()) != 0) return Walk::skip;
        path.resize(static_cast<std::size_t>(count(so_far.captured())));
        path.push_back(so_far.to());
        return so_far == move ? Walk::stop : Walk::deeper;
      });
  assert(!exhausted);
  return path;
}

}  // namespace battisi
