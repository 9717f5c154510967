// The subcommands of `battisi`, each in a file of its own.
#pragma once

#include "server/flags/command.hpp"

namespace battisi::cli {

flags::Command play_command();
flags::Command watch_command();
flags::Command discover_command();
flags::Command status_command();
flags::Command archive_command();
flags::Command analyse_command();
flags::Command tables_command();
flags::Command perft_command();
flags::Command bench_command();

}  // namespace battisi::cli
