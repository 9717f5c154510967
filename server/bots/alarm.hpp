// A timer with one thing to do, which is never done once it has been replaced or cancelled.
#pragma once

#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <memory>

namespace battisi::bots {

// Asio's own cancelling comes too late for a wait that has expired and is still to be handled.
class Alarm {
 public:
  explicit Alarm(const boost::asio::any_io_executor& executor) : timer_(executor) {}

  void set(std::chrono::milliseconds delay, std::function<void()> step) {
    step_ = std::make_shared<std::function<void()>>(std::move(step));
    timer_.expires_after(delay);
    timer_.async_wait([this, wanted = std::weak_ptr{step_}](boost::system::error_code /*error*/) {
      const auto due = wanted.lock();
      if (!due) return;
      step_.reset();
      (*due)();
    });
  }

  void cancel() { step_.reset(); }
  bool is_set() const { return step_ != nullptr; }

 private:
  boost::asio::steady_timer timer_;
  std::shared_ptr<std::function<void()>> step_;
};

}  // namespace battisi::bots
