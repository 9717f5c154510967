// Waits for whichever comes first: an event, news, input, a signal to stop, or the next tick.
#pragma once

#include <poll.h>
#include <sys/signalfd.h>

#include <array>
#include <system_error>

#include "battisi/client/blocking_client.hpp"
#include "server/os/descriptor.hpp"
#include "server/os/stop_signals.hpp"

namespace battisi::terminal {

// While one exists, a signal to stop is reported instead of ending the program.
class Poller {
 public:
  struct Woken {
    bool input = false;
    bool interrupted = false;
  };

  Poller() {
    if (!signals_.is_open()) throw std::system_error{errno, std::generic_category(), "signalfd"};
  }

  Woken wait(const client::BlockingClient& client, bool for_input, client::Millis patience) const {
    std::array<pollfd, 4> sources{{{for_input ? STDIN_FILENO : -1, POLLIN, 0},
                                   {signals_.number(), POLLIN, 0},
                                   {client.event_descriptor(), POLLIN, 0},
                                   {client.news_descriptor(), POLLIN, 0}}};
    if (::poll(sources.data(), sources.size(), static_cast<int>(patience.count())) < 0 &&
        errno != EINTR)
      throw std::system_error{errno, std::generic_category(), "poll"};
    signalfd_siginfo signal{};
    return {sources[0].revents != 0, ::read(signals_.number(), &signal, sizeof signal) > 0};
  }

 private:
  os::HeldSignals held_;
  os::Descriptor signals_{::signalfd(-1, &held_.set(), SFD_CLOEXEC | SFD_NONBLOCK)};
};

}  // namespace battisi::terminal
