// The two groups of `battisi event`'s subcommands, and what they share.
#pragma once

#include <memory>

#include "server/cli/running_daemon.hpp"

namespace battisi::cli {

// What every one of them takes.
struct EventTarget {
  DaemonChoice daemon;
  std::string event;
  bool json = false;

  flags::Option event_argument();
};

// The daemon carries these out.
std::vector<flags::Command> event_changes(const std::shared_ptr<EventTarget>& target);
// These read the database.
std::vector<flags::Command> event_readings(const std::shared_ptr<EventTarget>& target);

}  // namespace battisi::cli
