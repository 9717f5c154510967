// `battisi archive import`: games from files into the archive.
#include <fstream>
#include <iostream>
#include <memory>

#include "server/archive/game_file.hpp"
#include "server/cli/archive/archive_writer.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/edit/game_importer.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {
namespace {

namespace fs = std::filesystem;

struct ImportOptions {
  FolderChoice folder;
  std::vector<std::string> files;
  bool json = false;
};

// 0 for what is not a plain file.
std::uintmax_t size_of(const std::string& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  return error ? 0 : size;
}

class ImportJob {
 public:
  ImportJob(ArchiveWriter& writer, const std::vector<std::string>& files)
      : importer_(writer.editor(), writer.writer()) {
    for (const std::string& file : files) total_bytes_ += size_of(file);
  }

  void read(const std::string& file) {
    if (file == "-") return read(std::cin, "standard input");
    std::ifstream bytes{file, std::ios::binary};
    if (!bytes) return refuse_file(file, errno);
    if (std::error_code error; fs::is_directory(file, error)) return refuse_file(file, EISDIR);
    read(bytes, file);
  }

  void finish() {
    importer_.finish();
    if (!has_club_games_ || importer_.counts().added == 0) return;
    progress_.say(
        "battisi: note: an import adds games only, and no events, ratings or players. To move "
        "those from another server, use `battisi archive backup` there, and `restore` here.");
  }

  bool is_clean() const { return bad_ == 0 && unread_files_ == 0; }

  void print_counts(bool json) {
    progress_.clear();
    const auto [added, updated, known] = importer_.counts();
    if (json) {
      return terminal::print_json({{"added", added},
                                   {"updated", updated},
                                   {"known", known},
                                   {"bad", bad_},
                                   {"unread_files", unread_files_}});
    }
    std::cout << "Added " << counted(added, "game");
    if (updated > 0) std::cout << "; " << updated << " brought up to date";
    if (known > 0) std::cout << "; " << known << " already in the archive";
    if (bad_ > 0) std::cout << "; " << bad_ << " refused";
    if (unread_files_ > 0) std::cout << "; " << counted(unread_files_, "file") << " not read";
    std::cout << ".\n";
  }

 private:
  void read(std::istream& bytes, const std::string& name) {
    archive::GameFile file{bytes};
    while (auto game = file.next()) {
      for (const RecordError& note : file.notes()) say(name, archive::note_text(note));
      if (*game) {
        has_club_games_ |= (*game)->rated || ((*game)->event && (*game)->board);
        importer_.add(**std::move(game));
      } else {
        ++bad_;
        say(name, game->error().text());
      }
      const auto done = static_cast<double>(done_bytes_ + file.input().bytes_read()) /
                        static_cast<double>(total_bytes_);
      progress_.update(done <= 1 ? std::optional{done} : std::nullopt, ++games_);
    }
    done_bytes_ += file.input().bytes_read();
    if (file.input().bytes_read() == 0) say(name, "the file is empty");
    if (bytes.bad()) refuse_file(name, EIO);
    if (file.input().is_windows_1252()) say(name, "not UTF-8, so it was read as Windows-1252");
  }

  void refuse_file(const std::string& name, int cause) {
    ++unread_files_;
    say(name, std::generic_category().message(cause));
  }

  void say(const std::string& file, const std::string& message) {
    progress_.say(file + ": " + message);
  }

  store::GameImporter importer_;
  terminal::Progress progress_{"Importing"};
  std::uintmax_t total_bytes_ = 0;
  std::uintmax_t done_bytes_ = 0;
  std::int64_t games_ = 0;
  std::int64_t bad_ = 0;
  std::int64_t unread_files_ = 0;
  bool has_club_games_ = false;
};

int run_import(const ImportOptions& options) {
  ArchiveWriter writer{options.folder.path(), store::Access::create};
  ImportJob job{writer, options.files};
  try {
    for (const std::string& file : options.files) job.read(file);
    job.finish();
  } catch (const store::StoreError& error) {
    job.print_counts(options.json);
    throw std::runtime_error{
        std::string{"the import stopped: "} + error.what() +
        (error.is_damage() ? "; after `battisi archive rescue`, running it again adds the rest"
                           : "; running it again adds the rest")};
  }
  job.print_counts(options.json);
  return job.is_clean() ? 0 : flags::exit_failure;
}

}  // namespace

flags::Command import_command() {
  const auto options = std::make_shared<ImportOptions>();
  return {
      .name = "import",
      .help = "Add games from text records, JSON Lines or 32 Beads web replays",
      .options = {{"FILE", "PATH", "The files; - is standard input",
                   flags::appended(options->files, flags::as_given), flags::Occurs::one_or_more},
                  folder_option(options->folder),
                  flags::json_option(options->json)},
      .run = [options] { return run_import(*options); }};
}

}  // namespace battisi::cli
