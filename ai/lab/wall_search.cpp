#include "ai/lab/wall_search.hpp"

#include <algorithm>

namespace battisi::lab {
namespace {

using ai::Fortress;

Point first_of(Bitboard points) { return *PointsOf{points}.begin(); }

class WallSearch {
 public:
  explicit WallSearch(int most_beads) : most_beads_(most_beads) {}

  // Each point beside the room joins either the wall or, unless it is `barred`, the room.
  void enclose(Fortress plan, Bitboard barred) {
    const Bitboard outside = all_points & ~(plan.wall | plan.room);
    if (count(plan.wall) > most_beads_ || count(plan.room) >= count(outside)) return;
    if (const Bitboard gaps = adjacent_to(plan.room) & outside; gaps != 0) {
      const Bitboard gap = first_of(gaps).mask();
      enclose({plan.wall | gap, plan.room}, barred);
      if ((gap & barred) == 0) enclose({plan.wall, plan.room | gap}, barred);
    } else if (const Bitboard posts = jumpers(outside, plan.wall, ~plan.wall); posts != 0) {
      // A jump is stopped by a bead at either end of it.
      const Point post = first_of(posts);
      const Point over = first_of(exposed(plan.wall, post.mask(), ~plan.wall));
      for (const Point end : PointsOf{(post.mask() | behind(post, over).mask()) & outside})
        enclose({plan.wall | end.mask(), plan.room}, barred);
    } else if (count(plan.room) > 1) {
      keep(plan);
    }
  }

  const std::vector<Fortress>& found() const { return found_; }

 private:
  void keep(const Fortress& plan) {
    const auto is_part = [&](const Fortress& each) { return (each.wall & ~plan.wall) == 0; };
    if (std::ranges::any_of(found_, is_part)) return;
    std::erase_if(found_, [&](const Fortress& each) { return (plan.wall & ~each.wall) == 0; });
    found_.push_back(plan);
  }

  int most_beads_;
  std::vector<Fortress> found_;
};

}  // namespace

std::vector<Fortress> find_fortresses(int most_beads) {
  WallSearch search{most_beads};
  // A room is grown from its lowest point.
  for (const Point point : PointsOf{all_points})
    search.enclose({0, point.mask()}, point.mask() - 1);
  return search.found();
}

}  // namespace battisi::lab
