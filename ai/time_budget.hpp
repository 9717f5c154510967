// How long to think about one turn of a game with a clock.
#pragma once

#include <algorithm>
#include <chrono>

#include "battisi/engine/position.hpp"

namespace battisi::ai {

struct ClockReading {
  std::chrono::milliseconds left;
  std::chrono::milliseconds increment{};
};

// At most `most`, and at least 1 ms. It spends a share of what is left, so the clock never runs
// down, and keeps back a reserve for the delays around a search.
constexpr std::chrono::milliseconds time_for_turn(const Position& position, ClockReading clock,
                                                  std::chrono::milliseconds most) {
  using namespace std::chrono_literals;
  const int turns_to_come = 30 + 2 * count(position.mover | position.enemy);
  const auto spendable = clock.left - std::min<std::chrono::milliseconds>(1s, clock.left / 2);
  const auto share = spendable / turns_to_come + clock.increment * 3 / 4;
  return std::max(1ms, std::min({share, spendable / 2, most}));
}

}  // namespace battisi::ai
