// The subcommands of `battisi` that are clients of a server like any other.
#pragma once

#include "server/flags/command.hpp"

namespace battisi::terminal {

flags::Command play_command();
flags::Command watch_command();
flags::Command review_command();
flags::Command discover_command();
flags::Command players_command();
flags::Command events_command();
flags::Command recovery_command();
flags::Command card_command();

}  // namespace battisi::terminal
