// Work that would hold up the game thread, such as pairing a Swiss round.
#pragma once

#include <deque>

#include "server/referee/context.hpp"

namespace battisi::referee {

class Computations {
 public:
  explicit Computations(Context& context) : context_(context) {}

  // `work` runs on another thread, so it may touch only what it owns, and must not throw. `then`
  // runs in a later input.
  void run(std::function<void()> work, std::function<void()> then) {
    waiting_.push_back(std::move(then));
    context_.emit(Compute{std::move(work)});
  }

  void computed() {
    const auto then = std::move(waiting_.front());
    waiting_.pop_front();
    then();
  }

 private:
  Context& context_;
  std::deque<std::function<void()>> waiting_;
};

}  // namespace battisi::referee
