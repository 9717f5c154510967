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
  bool undelete = false;
  bool yes = false;
  bool json = false;

  store::Deletions deletions() const {
    return undelete ? store::Deletions::are_undone : store::Deletions::stay;
  }
};

std::string restore_question(const store::DataFolder& folder, const RestoreOptions& options) {
  InterruptibleJob job{"Checking"};
  const store::Restore restore{folder, options.file, options.deletions(), job.on_progress()};
  const auto now = restore.report().games_replaced;
  return fmt::format("The copy is sound, and has {}. Put it in place of the archive in {}{}?",
                     counted(restore.report().games, "game"), printable(folder.path().string()),
                     now ? ", which has " + counted(*now, "game") : "");
}

boost::json::object restore_json(const store::RestoreReport& report) {
  const store::Carried& carried = report.carried;
  return {{"games", report.games},
          {"kept_in", nullptr},
          {"ids_skipped", report.skips_ids},
          {"key_voided", true},
          {"knows_later_changes", report.knows_all},
          {"bans", carried.banned.size()},
          {"revoked_roles", carried.without_role.size()},
          {"replaced_tokens", carried.with_new_secrets.size()},
          {"deleted_players", carried.deleted_players.size()},
          {"deleted_games", carried.deleted_games.size()},
          {"new_pin", carried.has_new_pin}};
}

void print_what_stays(const store::RestoreReport& report) {
  const store::Carried& carried = report.carried;
  std::cout << "The organisers' key and all one-time codes are void; `battisi admin key` makes a "
               "new key.\n";
  std::string stays = carried.has_new_pin ? "the new PIN" : "";
  const auto add = [&](const auto& all, const char* noun) {
    if (!all.empty()) stays += (stays.empty() ? "" : ", ") + counted(std::ssize(all), noun);
  };
  add(carried.banned, "ban");
  add(carried.without_role, "revoked role");
  add(carried.with_new_secrets, "replaced token");
  add(carried.deleted_players, "deleted player");
  add(carried.deleted_games, "deleted game");
  if (!stays.empty()) std::cout << "Kept from after the copy: " << stays << ".\n";
  if (report.knows_all) return;
  std::cout << fmt::format(
      "This server's last database could not be read in full, so bans, revocations, new tokens "
      "and deletions after {} may be undone: look at `battisi admin players`.\n",
      report.later_backup ? printable(report.later_backup->string()) : "the copy");
}

// The copy is made anew after the question, so that Ctrl-C at the question leaves nothing behind.
int run_restore(const RestoreOptions& options) {
  if (::access(options.file.c_str(), R_OK) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot read " + options.file.string()};
  store::check_access(options.folder.path(), store::Access::create);
  const auto folder = hold_alone(options.folder.path());
  if (!options.yes) {
    confirm(restore_question(*folder, options), "nothing was restored");
  }

  InterruptibleJob job{"Restoring"};
  store::Restore restore{*folder, options.file, options.deletions(), job.on_progress()};
  const auto kept_in = restore.finish();
  folder->make_private();
  job.clear_progress();
  if (options.json) {
    boost::json::object summary = restore_json(restore.report());
    if (kept_in) summary["kept_in"] = printable(kept_in->string());
    terminal::print_json(summary);
    return 0;
  }
  std::cout << fmt::format("Restored {}. Start the server again.\n",
                           counted(restore.report().games, "game"));
  print_what_stays(restore.report());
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
                      {"--undelete", "", "Bring back the games and players that were deleted since",
                       flags::turn_on(options->undelete)},
                      {"--yes", "", "Do not ask", flags::turn_on(options->yes)}},
          .run = [options] { return run_restore(*options); }};
}

}  // namespace battisi::cli
