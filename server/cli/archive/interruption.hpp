// Lets a long job clear up after itself when it is told to stop.
#pragma once

#include <algorithm>
#include <array>
#include <csignal>
#include <stdexcept>

#include "server/cli/progress.hpp"
#include "server/store/repair/check.hpp"

namespace battisi::cli {

// While one exists, Ctrl-C, SIGTERM and a hang-up wait. The job's next report of progress throws,
// and the signal ends the program once everything that was made after this has been destroyed.
class Interruption {
 public:
  Interruption() {
    sigset_t signals;
    ::sigemptyset(&signals);
    for (const int signal : watched) ::sigaddset(&signals, signal);
    ::pthread_sigmask(SIG_BLOCK, &signals, &blocked_before_);
  }
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption() { ::pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr); }

  static store::OnProgress reporting_to(Progress& progress) {
    return [&progress](std::optional<double> done) {
      if (has_come()) throw std::runtime_error{"interrupted"};
      progress.update(done);
    };
  }

 private:
  static constexpr std::array watched{SIGINT, SIGTERM, SIGHUP};

  // One that is ignored, as under nohup, is pending too while it is blocked.
  static bool has_come() {
    sigset_t pending;
    ::sigpending(&pending);
    return std::ranges::any_of(watched, [&](int signal) {
      struct sigaction action{};
      return ::sigismember(&pending, signal) == 1 && ::sigaction(signal, nullptr, &action) == 0 &&
             action.sa_handler != SIG_IGN;
    });
  }

  sigset_t blocked_before_{};
};

}  // namespace battisi::cli
