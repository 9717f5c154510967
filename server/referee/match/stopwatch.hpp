// Measures the time spent on the next action, across the stops for saves and pauses.
#pragma once

#include <algorithm>

#include "server/referee/effects.hpp"

namespace battisi::referee {

class Stopwatch {
 public:
  void reset(Millis elapsed) {
    elapsed_ = elapsed;
    since_.reset();
  }
  void run(bool running, Instant now) {
    if (since_) elapsed_ += now - *since_;
    since_ = running ? std::optional{now} : std::nullopt;
  }
  Millis elapsed(Instant now) const {
    return std::chrono::floor<Millis>(elapsed_ + (now - since_.value_or(now)));
  }
  // When it will show `total`, if it is running.
  std::optional<Instant> reaches(Millis total) const {
    // A day's increment at every turn would overflow an Instant.
    total = std::min(total, longest_time);
    return since_ ? std::optional{*since_ + total - elapsed_} : std::nullopt;
  }

 private:
  Instant::duration elapsed_{};
  std::optional<Instant> since_;
};

}  // namespace battisi::referee
