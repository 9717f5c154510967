// Simulated time, and what is to happen in it.
#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "battisi/engine/random.hpp"
#include "server/referee/effects.hpp"

namespace battisi::test {

class Timeline {
 public:
  using Instant = referee::Instant;

  explicit Timeline(Random& random) : random_(random) {}

  // Mostly short, and now and then up to `most`.
  records::Millis delay(int most) {
    return records::Millis{random_.between(0, random_.one_in(10) ? most : most / 20)};
  }
  // What the box takes between two steps: microseconds, unless the thread loses its processor.
  std::chrono::microseconds moment() {
    return std::chrono::microseconds{random_.between(1, random_.one_in(200) ? 10000 : 20)};
  }

  // What has the same time happens in the order given.
  void at(Instant time, std::function<void()> happening) {
    coming_.emplace(time, std::move(happening));
  }
  void after(Instant::duration wait, std::function<void()> happening) {
    at(now + wait, std::move(happening));
  }

  // For what ends with the daemon's process.
  template <class Happening>
  void in_this_life_after(Instant::duration wait, Happening happening) {
    after(wait, [this, life = life_, happening = std::move(happening)] {
      if (life == life_) happening();
    });
  }
  void end_this_life() { ++life_; }
  int life() const { return life_; }

  bool is_empty() const { return coming_.empty(); }
  void run_next() {
    auto happening = coming_.extract(coming_.begin());
    now = std::max(now, happening.key());
    happening.mapped()();
  }

  Instant now;

 private:
  Random& random_;
  std::multimap<Instant, std::function<void()>> coming_;
  int life_ = 0;
};

}  // namespace battisi::test
