// What the network is told about a position: a short list of facts, each a row of weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "battisi/engine/position.hpp"

namespace battisi::ai {

// How the side to move compares with its opponent. A stronger player gains by keeping a level
// game alive, and a weaker one by trading it off.
enum class Role : std::uint8_t { equal, stronger, weaker };
constexpr auto names_of(Role) { return words("equal", "stronger", "weaker"); }

constexpr Role opposite(Role role) {
  if (role == Role::equal) return role;
  return role == Role::stronger ? Role::weaker : Role::stronger;
}

constexpr int lead_of(const Position& position) {
  return count(position.mover) - count(position.enemy);
}

namespace feature {

inline constexpr int widest_lead = 4;
inline constexpr int leads = 2 * widest_lead + 1;
inline constexpr int longest_count = 50;
inline constexpr int turns_per_stage = 4;
inline constexpr int stages = longest_count / turns_per_stage + 1;
inline constexpr int most_steps = 23;

// The first row of each group.
inline constexpr int own_bead = 0;
inline constexpr int enemy_bead = own_bead + grid_cells;
inline constexpr int exposed_bead = enemy_bead + grid_cells;
inline constexpr int own_count = exposed_bead + grid_cells;
inline constexpr int enemy_count = own_count + beads_per_side + 1;
inline constexpr int role_and_lead = enemy_count + beads_per_side + 1;
inline constexpr int stage = role_and_lead + 3 * leads;
inline constexpr int own_steps = stage + stages;
inline constexpr int enemy_steps = own_steps + most_steps + 1;
inline constexpr std::size_t rows = enemy_steps + most_steps + 1;

inline constexpr int most_at_once = 3 * beads_per_side + 6;

}  // namespace feature

// The facts that only a capture changes.
constexpr std::array<int, 3> material_features(const Position& position, Role role) {
  using namespace feature;
  const int own = count(position.mover);
  const int enemy = count(position.enemy);
  const int lead = std::clamp(own - enemy, -widest_lead, widest_lead);
  return {own_count + own, enemy_count + enemy,
          role_and_lead + static_cast<int>(role) * leads + lead + widest_lead};
}

// Calls `visit(row)` for each fact that any turn may change. `turns_left` counts down to the stall.
template <class Visit>
[[gnu::always_inline]] inline void for_each_passing_feature(const Position& position,
                                                            int turns_left, Visit&& visit) {
  using namespace feature;
  visit(stage + std::min(turns_left, longest_count) / turns_per_stage);
  visit(own_steps + std::min(count_steps(position.mover, position.empty()), most_steps));
  visit(enemy_steps + std::min(count_steps(position.enemy, position.empty()), most_steps));
  for (const Point point : PointsOf{position.threatened()}) visit(exposed_bead + point.bit());
}

// Those two kinds, and where each bead stands.
template <class Visit>
[[gnu::always_inline]] inline void for_each_feature(const Position& position, int turns_left,
                                                    Role role, Visit&& visit) {
  for (const int row : material_features(position, role)) visit(row);
  for (const Point point : PointsOf{position.mover}) visit(feature::own_bead + point.bit());
  for (const Point point : PointsOf{position.enemy}) visit(feature::enemy_bead + point.bit());
  for_each_passing_feature(position, turns_left, visit);
}

}  // namespace battisi::ai
