#include "server/bots/commands.hpp"
#include "server/bots/supervisor.hpp"
#include "server/cli/commands.hpp"
#include "server/terminal/commands.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): shared_from_this() is only called on shared objects
int main(int argc, char** argv) {
  using namespace battisi::cli;
  if (const auto status = battisi::bots::run_if_supervisor(argc, argv)) return *status;
  const battisi::flags::Command program{
      .name = "battisi",
      .help = "Play and study Sholo Guti, and look after a battisid server.",
      .subcommands = {
          battisi::terminal::play_command(),
          battisi::terminal::watch_command(),
          battisi::terminal::review_command(),
          battisi::terminal::discover_command(),
          battisi::terminal::players_command(),
          battisi::terminal::events_command(),
          battisi::terminal::recovery_command(),
          battisi::terminal::card_command(),
          status_command(),
          admin_command(),
          event_command(),
          ratings_command(),
          {.name = "archive",
           .help = "Find, replay, export, import, back up and mend a server's games",
           .subcommands = {list_command(), show_command(), export_command(), import_command(),
                           stats_command(), openings_command(), backup_command(), restore_command(),
                           check_command(), rescue_command(), delete_command()}},
          analyse_command(),
          battisi::bots::bot_command(),
          contest_command(),
          engine_command(),
          tables_command(),
          box_command(),
          perft_command(),
          bench_command(),
      }};
  return battisi::flags::run(program, argc, argv);
}
