// So many at once, and then one for each interval.
#pragma once

#include <algorithm>

#include "server/referee/effects.hpp"

namespace battisi::referee {

class RateLimiter {
 public:
  struct Rate {
    int burst = 1;
    Millis interval{};
  };

  // How long until there is one to take; 0 if there is one now.
  Millis wait(Instant now) const {
    return allowed_from_ <= now ? Millis{} : std::chrono::ceil<Millis>(allowed_from_ - now);
  }
  void take(Rate rate, Instant now) {
    allowed_from_ = std::max(allowed_from_, now - rate.interval * (rate.burst - 1)) + rate.interval;
  }

 private:
  Instant allowed_from_ = Instant::min();
};

// The box itself has no share to keep to.
inline bool is_the_box_itself(std::string_view address) {
  return address == "127.0.0.1" || address == "::1";
}

}  // namespace battisi::referee
