// `battisi archive restore`: a backup in place of the archive.
#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <memory>

#include "server/cli/archive/archive_writer.hpp"
#include "server/cli/archive/interruptible_job.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/repair/restore.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

struct RestoreOptions {
  FolderChoice folder;
  std::filesystem::path file;
  bool yes = false;
  bool json = false;
};

std::string restore_question(const store::DataFolder& folder, const std::filesystem::path& file) {
  InterruptibleJob job{"Checking"};
  const store::Restore restore{folder, file, job.on_progress()};
  const auto now = restore.games_replaced();
  return fmt::format("The copy is sound, and has {}. Put it in place of the archive in {}{}?",
                     counted(restore.games(), "game"), printable(folder.path().string()),
                     now ? ", which has " + counted(*now, "game") : "");
}

// The copy is made anew after the question, so that Ctrl-C at the question leaves nothing behind.
int run_restore(const RestoreOptions& options) {
  if (::access(options.file.c_str(), R_OK) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot read " + options.file.string()};
  store::check_access(options.folder.path(), store::Access::create);
  const auto folder = hold_alone(options.folder.path());
  if (!options.yes) {
    confirm(restore_question(*folder, options.file), "nothing was restored");
  }

  InterruptibleJob job{"Restoring"};
  store::Restore restore{*folder, options.file, job.on_progress()};
  const auto kept_in = restore.finish();
  folder->make_private();
  job.clear_progress();
  if (options.json) {
    boost::json::object summary{
        {"games", restore.games()}, {"kept_in", nullptr}, {"ids_skipped", restore.skips_ids()}};
    if (kept_in) summary["kept_in"] = printable(kept_in->string());
    terminal::print_json(summary);
    return 0;
  }
  std::cout << fmt::format("Restored {}. Start the server again.\n",
                           counted(restore.games(), "game"));
  if (kept_in)
    std::cout << "The database that was here is kept in " << printable(kept_in->string()) << ".\n";
  return 0;
}

}  // namespace

flags::Command restore_command() {
  const auto options = std::make_shared<RestoreOptions>();
  return {.name = "restore",
          .help = "Put a backup in place of the archive, which is kept",
          .options = {{"FILE", "PATH", "The backup", flags::text(options->file),
                       flags::Occurs::required},
                      folder_option(options->folder),
                      flags::json_option(options->json),
                      {"--yes", "", "Do not ask", flags::turn_on(options->yes)}},
          .run = [options] { return run_restore(*options); }};
}

}  // namespace battisi::cli
