// The signals that tell a runner of engines to stop.
#pragma once

#include <boost/asio/signal_set.hpp>
#include <csignal>

namespace battisi::bots {

inline void add_stop_signals(boost::asio::signal_set& signals) {
  signals.add(SIGINT);
  signals.add(SIGTERM);
  struct sigaction hang_up{};
  ::sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) signals.add(SIGHUP);  // It is ignored under nohup.
}

}  // namespace battisi::bots
