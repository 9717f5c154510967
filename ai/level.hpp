// The Guru's levels, weakest first.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

#include "battisi/engine/names.hpp"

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
inline constexpr int guru_version = 3;

// The rating of `easy`, from which the others are counted.
inline constexpr int anchor_rating = 600;

// In the order of Level, from `battisi-lab ladder`. Measure them again with each guru_version.
inline constexpr std::array level_ratings{anchor_rating, 790,  960,  1090, 1220,
                                          1320,          1380, 1610, 1720, 1780};
static_assert(level_ratings.size() == all_names<Level>.size());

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
