// The subcommands of `battisi` that are not clients of a server.
#pragma once

#include "server/flags/command.hpp"

namespace battisi::cli {

flags::Command status_command();
flags::Command admin_command();
flags::Command event_command();
flags::Command ratings_command();
flags::Command analyse_command();
flags::Command engine_command();
flags::Command contest_command();
flags::Command tables_command();
flags::Command box_command();
flags::Command perft_command();
flags::Command bench_command();

// Those of `battisi archive`.
flags::Command list_command();
flags::Command show_command();
flags::Command export_command();
flags::Command import_command();
flags::Command stats_command();
flags::Command openings_command();
flags::Command backup_command();
flags::Command restore_command();
flags::Command check_command();
flags::Command rescue_command();
flags::Command delete_command();

}  // namespace battisi::cli
