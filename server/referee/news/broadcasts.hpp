// Telling every player who is connected, a few at a time.
#pragma once

#include <deque>

#include "server/referee/sessions/sessions.hpp"

namespace battisi::referee {

class Broadcasts {
 public:
  Broadcasts(Context& context, Sessions& sessions) : context_(context), sessions_(sessions) {}

  // `then` runs once all have been told. Whoever waits for it cannot fill the queue.
  void tell(protocol::AnyMessage body, std::function<void()> then = {});

  bool are_behind() const { return !queue_.empty(); }
  void carry_on();

 private:
  struct Broadcast {
    std::shared_ptr<const Bulletin> bulletin;
    std::function<void()> then;
    std::optional<PlayerId> told_down_to;
  };

  Context& context_;
  Sessions& sessions_;
  std::deque<Broadcast> queue_;
};

}  // namespace battisi::referee
