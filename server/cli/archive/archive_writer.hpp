// How a command changes the archive: through the daemon if one is running, and else by itself,
// keeping one from starting meanwhile.
#pragma once

#include "server/store/archive_folder.hpp"
#include "server/store/edit/edits.hpp"

namespace battisi::cli {

class ArchiveWriter {
 public:
  // How long it waits for a daemon that is starting, or starting again.
  static constexpr std::chrono::seconds time_for_daemon{10};

  // With Access::create it makes the archive if there is none.
  ArchiveWriter(std::filesystem::path folder, store::Access access);
  ArchiveWriter(const ArchiveWriter&) = delete;
  ArchiveWriter& operator=(const ArchiveWriter&) = delete;
  ~ArchiveWriter();

  store::Writer writer() const { return own_ ? store::Writer::command : store::Writer::daemon; }
  // It lasts as long as this does.
  store::Editor editor();
  // Null beside a daemon.
  store::Database* own_database() { return own_ ? &*own_ : nullptr; }

 private:
  void open_own();
  store::EditResult edit_own(const store::Edit& edit);
  store::EditResult ask_daemon(const store::Edit& edit) const;

  std::filesystem::path folder_;
  std::optional<store::DataFolder> lock_;
  std::optional<store::Database> own_;
};

bool daemon_is_running(const std::filesystem::path& folder);

// For a command that replaces the database. Throws, saying what to do, if the folder is in use.
std::unique_ptr<store::DataFolder> hold_alone(const std::filesystem::path& folder);

}  // namespace battisi::cli
