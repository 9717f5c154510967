#include "server/archive/position_search.hpp"

#include <algorithm>
#include <span>

namespace battisi::archive {
namespace {

bool is_same_board(const Position& a, const Position& b) {
  return a.mover == b.mover && a.enemy == b.enemy && a.turn == b.turn;
}

// Empty if the actions run out, or are illegal, before the turn ends.
Path first_turn(State state, std::span<const records::TimedAction> actions) {
  Path path;
  for (const records::TimedAction& timed : actions) {
    const auto next = state.after(timed.action);
    if (!next) break;
    if (const auto& hop = timed.action.hop) {
      if (path.empty()) path.push_back(hop->from);
      path.push_back(hop->to);
    }
    if (!next->chain()) return path;
    state = *next;
  }
  return {};
}

Path reflected_path(Path path, unsigned symmetry) {
  for (Point& point : path) point = *PointsOf{ai::reflected(point.mask(), symmetry)};
  return path;
}

}  // namespace

PositionSearch::PositionSearch(const Position& wanted) {
  for (unsigned symmetry = 0; symmetry < ai::symmetries; ++symmetry) {
    images_[symmetry] = {ai::reflected(wanted.mover, symmetry),
                         ai::reflected(wanted.enemy, symmetry), wanted.turn};
  }
}

std::optional<Sighting> PositionSearch::find_in(const records::GameRecord& game) const {
  const int beads = count(images_[0].mover | images_[0].enemy);
  State state{game.start, game.rules};
  for (std::size_t played = 0;; ++played) {
    const Position& now = state.position();
    const auto is_now = [&](const Position& image) { return is_same_board(image, now); };
    if (!state.chain() && std::ranges::any_of(images_, is_now)) return Sighting{state, played};
    if (played == game.actions.size() || count(now.mover | now.enemy) < beads) return std::nullopt;
    const auto next = state.after(game.actions[played].action);
    if (!next) return std::nullopt;
    state = *next;
  }
}

std::vector<Path> PositionSearch::turn_after(const Sighting& sighting,
                                             const records::GameRecord& game) const {
  const Path played =
      first_turn(sighting.state, std::span{game.actions}.subspan(sighting.next_action));
  std::vector<Path> images;
  for (unsigned symmetry = 0; symmetry < ai::symmetries && !played.empty(); ++symmetry) {
    // Each reflection is its own inverse.
    if (is_same_board(images_[symmetry], sighting.state.position()))
      images.push_back(reflected_path(played, symmetry));
  }
  std::ranges::sort(images, PathOrder{});
  images.erase(std::ranges::unique(images).begin(), images.end());
  return images;
}

}  // namespace battisi::archive
