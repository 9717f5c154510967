// The signals that tell a command to stop.
#pragma once

#include <csignal>
#include <vector>

namespace battisi::os {

inline bool is_ignored(int signal) {
  struct sigaction action{};
  return ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

// A hang-up is none under nohup.
inline std::vector<int> stop_signals() {
  return is_ignored(SIGHUP) ? std::vector{SIGINT, SIGTERM} : std::vector{SIGINT, SIGTERM, SIGHUP};
}

// While one exists, they wait.
class HeldSignals {
 public:
  HeldSignals() {
    ::sigemptyset(&held_);
    for (const int signal : stop_signals()) ::sigaddset(&held_, signal);
    ::pthread_sigmask(SIG_BLOCK, &held_, &blocked_before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { ::pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr); }

  const sigset_t& set() const { return held_; }

 private:
  sigset_t held_{};
  sigset_t blocked_before_{};
};

}  // namespace battisi::os
