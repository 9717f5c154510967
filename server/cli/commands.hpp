// The subcommands of `battisi` that are not clients of a server, each in a file of its own.
#pragma once

#include "server/flags/command.hpp"

namespace battisi::cli {

flags::Command status_command();
flags::Command admin_command();
flags::Command event_command();
flags::Command ratings_command();
flags::Command archive_command();
flags::Command analyse_command();
flags::Command engine_command();
flags::Command contest_command();
flags::Command tables_command();
flags::Command perft_command();
flags::Command bench_command();

}  // namespace battisi::cli
