// `battisi archive backup`: the whole database in one file.
#include "server/store/repair/backup.hpp"

#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "battisi/engine/text.hpp"
#include "server/cli/archive/interruptible_job.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/repair/rescue.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

namespace fs = std::filesystem;

struct BackupOptions {
  FolderChoice folder;
  fs::path file;
  bool force = false;
  bool json = false;
};

void check_target(const BackupOptions& options) {
  const std::string name = options.file.string();
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(options.file), error);
  const std::string database = fs::canonical(options.folder.path() / store::database_name);
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
    if (target == database + suffix)
      throw std::runtime_error{name + " is part of the database itself"};
  }
  if (!fs::exists(options.file, error)) return;
  if (!fs::is_regular_file(options.file)) throw std::runtime_error{name + " is not a plain file"};
  if (!options.force) throw std::runtime_error{name + " exists: give --force to replace it"};
  if (fs::exists(name + "-wal"))
    throw std::runtime_error{name + " is a database that may be in use"};
}

// Of a damaged archive it copies what can be read, but never over a copy that may be better.
store::Salvage copy_archive(store::Database& database, const BackupOptions& options,
                            bool& is_whole) {
  InterruptibleJob job{"Copying"};
  const store::OnProgress on_progress = job.on_progress();
  store::Salvage copied;
  const auto damage = store::damage_in([&] {
    store::Draft draft{options.file};
    copied.games = store::copy_and_check(database, draft, on_progress);
    draft.take_place();
  });
  is_whole = !damage;
  if (is_whole) return copied;
  if (fs::exists(options.file))
    throw store::StoreError{
        "the archive is damaged, so this file is kept; give a new name to copy what is intact"};
  store::Draft draft{options.file};
  copied = store::salvage(database, {}, draft, on_progress);
  draft.take_place();
  return copied;
}

int run_backup(const BackupOptions& options) {
  store::Database database = options.folder.open();
  check_target(options);
  store::Salvage copied;
  bool is_whole = false;
  try {
    copied = copy_archive(database, options, is_whole);
  } catch (const store::StoreError& error) {
    throw std::runtime_error{
        fmt::format("cannot back up to {}: {}", options.file.string(), error.what())};
  }
  const std::string name = printable(options.file.string());
  if (options.json) {
    terminal::print_json(
        {{"file", name}, {"games", copied.games}, {"bytes", fs::file_size(options.file)}});
  } else {
    std::cout << fmt::format(
        "Copied {} to {}. It holds the players' tokens and the PIN, so keep it private.\n",
        counted(copied.games, "game"), name);
  }
  if (is_whole) return 0;
  std::cerr
      << "battisi: the archive is damaged, and the copy has what could be read. In the copy:\n";
  store::describe_losses(copied,
                         [](const std::string& line) { std::cerr << "  " << line << '\n'; });
  std::cerr << "battisi: `battisi archive rescue` mends the archive itself\n";
  return flags::exit_failure;
}

}  // namespace

flags::Command backup_command() {
  const auto options = std::make_shared<BackupOptions>();
  return {
      .name = "backup",
      .help = "Copy the database to a file, also while the server runs",
      .options = {{"FILE", "PATH", "The copy", flags::text(options->file), flags::Occurs::required},
                  folder_option(options->folder),
                  flags::json_option(options->json),
                  {"--force", "", "Replace the file if it exists", flags::turn_on(options->force)}},
      .run = [options] { return run_backup(*options); }};
}

}  // namespace battisi::cli
