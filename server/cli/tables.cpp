// `battisi tables build`: makes the endgame tables that the master level plays from.
#include "ai/endgame/tables.hpp"

#include <iostream>
#include <memory>

#include "ai/endgame/builder.hpp"
#include "ai/endgame/table_file.hpp"
#include "server/cli/commands.hpp"
#include "server/os/environment.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {
namespace {

struct BuildOptions {
  int beads = ai::default_table_beads;
  std::optional<std::filesystem::path> folder = os::user_cache_folder();
  bool json = false;
};

int run_build(const BuildOptions& options) {
  if (!options.folder || options.folder->empty()) {
    throw flags::UsageError{"name a folder for the tables with --cache-dir"};
  }
  const std::filesystem::path& folder = *options.folder;
  if (const auto damage = ai::Tables{folder, options.beads}.damage()) {
    std::cerr << "battisi: " << damage->message << "; making it again\n";
  }
  terminal::Progress progress;
  ai::build_tables(folder, options.beads, [&](int beads, int percent) {
    progress.show(std::to_string(beads) + " beads: " + std::to_string(percent) + '%');
  });
  progress.clear();
  std::uintmax_t bytes = 0;
  for (int beads = ai::fewest_table_beads; beads <= options.beads; ++beads) {
    bytes += std::filesystem::file_size(ai::table_path(folder, beads));
  }
  if (options.json) {
    terminal::print_json({{"beads", options.beads}, {"bytes", bytes}});
  } else {
    std::cout << "The tables for up to " << options.beads << " beads are in " << folder.string()
              << " (" << (bytes + 999'999) / 1'000'000 << " MB).\n";
  }
  return 0;
}

}  // namespace

flags::Command tables_command() {
  const auto options = std::make_shared<BuildOptions>();
  const flags::Command build{
      .name = "build",
      .help = "Make the tables that are missing or damaged",
      .options = {{"--beads", "N", "Up to this many beads (default 6: 46 MB; 7 needs 407 MB)",
                   flags::number(options->beads, ai::fewest_table_beads, ai::most_table_beads)},
                  {"--cache-dir", "FOLDER", "Where they go (default ~/.cache/battisi)",
                   flags::text(options->folder)},
                  flags::json_option(options->json, "Print one JSON object")},
      .run = [options] { return run_build(*options); }};
  return {.name = "tables", .help = "Look after the endgame tables", .subcommands = {build}};
}

}  // namespace battisi::cli
