// Runs a sweep for expired games as a chain of errands, so that games go on and it can be stopped.
#pragma once

#include "server/daemon/log.hpp"
#include "server/daemon/store_thread.hpp"
#include "server/store/live/expiry.hpp"

namespace battisi::daemon {

// For the game thread alone.
class ExpirySweeps {
 public:
  // `post` runs its argument on the game thread.
  ExpirySweeps(StoreThread& writer, std::function<void(std::function<void()>)> post, Log& log)
      : writer_(writer), post_(std::move(post)), log_(log) {}

  // Each ends the sweep before it, after the step that it is on.
  void start(const store::Expiry& expiry);
  void stop() { sweep_.reset(); }

 private:
  using Sweep = std::shared_ptr<store::Expiry>;

  void send_step(const Sweep& sweep);
  void stepped(const Sweep& sweep, const std::optional<std::string>& failure);

  StoreThread& writer_;
  std::function<void(std::function<void()>)> post_;
  Log& log_;
  Sweep sweep_;
};

}  // namespace battisi::daemon
