// The Guru's levels, weakest first.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

#include "battisi/engine/names.hpp"
#include "battisi/engine/rules.hpp"

namespace battisi::ai {

enum class Level : std::uint8_t {
  easy,
  casual,
  learner,
  greedy,
  steady,
  medium,
  hard,
  skilled,
  expert,
  master
};
constexpr auto names_of(Level) {
  return words("easy", "casual", "learner", "greedy", "steady", "medium", "hard", "skilled",
               "expert", "master");
}

// Kept with each archived game. It rises whenever any level plays differently.
inline constexpr int guru_version = 4;

// The rating of `easy`, from which the others are counted.
inline constexpr int anchor_rating = 600;

using Ladder = std::array<int, all_names<Level>.size()>;  // In the order of Level.

// From `battisi-lab ladder`. Measure them again with each guru_version.
inline constexpr Ladder level_ratings{anchor_rating, 790,  960,  1090, 1220,
                                      1320,          1380, 1610, 1720, 1780};
inline constexpr Ladder count_level_ratings{anchor_rating, 800,  830,  1210, 1420,
                                            1780,          1960, 2240, 2360, 2390};

// Whether a ladder was measured under just these rules, whoever begins.
constexpr bool has_ladder(const Rules& rules) {
  return rules == Rules{.first = rules.first, .stall = rules.stall};
}

// On the ladder for the rules' `stall`, whatever the other options are.
constexpr int level_rating(Level level, const Rules& rules) {
  const Ladder& ladder = rules.stall == Stall::count ? count_level_ratings : level_ratings;
  return ladder[static_cast<std::size_t>(level)];
}

inline constexpr Level hint_level = Level::master;

// The longest that a level thinks unless it is told otherwise.
constexpr std::chrono::milliseconds thinking_time(Level level) {
  using namespace std::chrono_literals;
  switch (level) {
    case Level::easy:
    case Level::casual:
    case Level::learner:
    case Level::greedy:
    case Level::steady:
    case Level::skilled:
    case Level::expert: return 300ms;
    case Level::medium: return 800ms;
    case Level::hard:
    case Level::master: break;
  }
  return 2000ms;
}

}  // namespace battisi::ai
