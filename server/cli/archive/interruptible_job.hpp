// Lets a long job clear up after itself when it is told to stop.
#pragma once

#include <stdexcept>

#include "server/os/stop_signals.hpp"
#include "server/store/repair/check.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {

// After a signal to stop, the job's next report of progress throws. The signal ends the program
// once everything that was made after this has been destroyed.
class InterruptibleJob {
 public:
  explicit InterruptibleJob(std::string name) : progress_(std::move(name)) {}

  store::OnProgress on_progress() {
    return [this](std::optional<double> done) {
      sigset_t pending;
      ::sigpending(&pending);
      for (const int signal : os::stop_signals()) {
        if (::sigismember(&pending, signal) == 1 && !os::is_ignored(signal))
          throw std::runtime_error{"interrupted"};
      }
      progress_.update(done);
    };
  }
  void clear_progress() { progress_.clear(); }

 private:
  os::HeldSignals held_;
  terminal::Progress progress_;
};

}  // namespace battisi::cli
