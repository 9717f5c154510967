// Simulated time, and what is to happen in it.
#pragma once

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

  void after(Instant::duration wait, std::function<void()> happening) {
    coming_.emplace(now + wait, std::move(happening));
  }

  // For what a crash takes with it.
  void in_this_life_after(records::Millis wait, std::function<void()> happening) {
    after(wait, [this, life = life_, happening = std::move(happening)] {
      if (life == life_) happening();
    });
  }
  void end_this_life() { ++life_; }

  bool is_empty() const { return coming_.empty(); }
  Instant next() const { return is_empty() ? Instant::max() : coming_.begin()->first; }
  void run_next() {
    auto happening = coming_.extract(coming_.begin());
    now = happening.key();
    happening.mapped()();
  }

  Instant now;

 private:
  Random& random_;
  std::multimap<Instant, std::function<void()>> coming_;
  int life_ = 0;
};

}  // namespace battisi::test
