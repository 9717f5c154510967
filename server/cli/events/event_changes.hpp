// The subcommands of `battisi event` that the daemon carries out.
#pragma once

#include <memory>

#include "server/cli/running_daemon.hpp"

namespace battisi::cli {

// What every subcommand takes.
struct EventTarget {
  DaemonChoice daemon;
  std::string event;
  bool json = false;

  flags::Option event_argument() {
    return {"EVENT", "", "An id such as e1, or a name that only one has", flags::text(event),
            flags::Occurs::required};
  }
};

std::vector<flags::Command> event_changes(const std::shared_ptr<EventTarget>& target);

}  // namespace battisi::cli
