// What is to be done at a time, beside what is due in games.
#pragma once

#include <functional>
#include <map>

#include "server/referee/effects.hpp"

namespace battisi::referee {

class Alarms {
 public:
  void set(Instant time, std::function<void()> action) { due_.emplace(time, std::move(action)); }

  void ring(Instant now) {
    while (!due_.empty() && due_.begin()->first <= now) due_.extract(due_.begin()).mapped()();
  }
  std::optional<Instant> next() const {
    return due_.empty() ? std::nullopt : std::optional{due_.begin()->first};
  }

 private:
  std::multimap<Instant, std::function<void()>> due_;
};

}  // namespace battisi::referee
