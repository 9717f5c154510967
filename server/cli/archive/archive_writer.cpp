#include "server/cli/archive/archive_writer.hpp"

#include <fmt/core.h>

#include <iostream>
#include <thread>

#include "server/control/ask_daemon.hpp"
#include "server/control/edit_messages.hpp"
#include "server/control/report.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {
namespace {

using namespace std::chrono_literals;
using store::StoreError;

constexpr auto time_between_tries = 250ms;
constexpr auto time_for_answer = 60s;

}  // namespace

bool daemon_is_running(const std::filesystem::path& folder) {
  return control::ask_daemon(folder, control::status_request, time_for_answer).has_value();
}

std::unique_ptr<store::DataFolder> hold_alone(const std::filesystem::path& folder) {
  try {
    return std::make_unique<store::DataFolder>(folder);
  } catch (const StoreError& error) {
    if (error.cause != StoreError::Cause::in_use || !daemon_is_running(folder)) throw;
    throw StoreError{
        "battisid is running; stop it first, for instance with `sudo systemctl stop battisi`"};
  }
}

ArchiveWriter::ArchiveWriter(std::filesystem::path folder, store::Access access)
    : folder_(std::move(folder)) {
  store::check_access(folder_, access);
  try {
    lock_.emplace(folder_, store::DataFolder::Holder::writing_command,
                  [] { std::cerr << "Waiting for another `battisi archive` command to end...\n"; });
  } catch (const StoreError& error) {
    if (error.cause == StoreError::Cause::in_use) return;
    throw;
  }
  try {
    try {
      open_own();
    } catch (const StoreError& error) {
      if (error.cause != StoreError::Cause::cannot_write || !lock_->give_up_reserve()) throw;
      open_own();
    }
  } catch (const StoreError& error) {
    throw store::unusable(folder_, error);
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): only if memory runs out.
ArchiveWriter::~ArchiveWriter() {
  own_.reset();
  if (lock_) lock_->keep_reserve();
}

void ArchiveWriter::open_own() {
  terminal::Progress progress{"Copying the database before its upgrade"};
  const auto warn = [&](const std::string& why) {
    progress.say("The database is upgraded without a backup: " + why);
  };
  own_.emplace(store::open_for_writing(
      *lock_, {.on_progress = [&](std::optional<double> done) { progress.update(done); },
               .on_no_copy = warn}));
}

store::Editor ArchiveWriter::editor() {
  return [this](const store::Edit& edit) { return own_ ? edit_own(edit) : ask_daemon(edit); };
}

// Deleting is how room is made, so it must work on a full disk.
store::EditResult ArchiveWriter::edit_own(const store::Edit& edit) {
  try {
    return store::apply_edit(*own_, edit, store::Writer::command);
  } catch (const StoreError& error) {
    if (error.cause != StoreError::Cause::cannot_write ||
        std::holds_alternative<store::ImportGames>(edit))
      throw;
  }
  lock_->give_up_reserve();
  store::apply_edit(*own_, store::EmptyLog{}, store::Writer::command);
  return store::apply_edit(*own_, edit, store::Writer::command);
}

// An edit can be sent twice. Tries are counted, not timed, since this command may be suspended. It
// never takes the folder over, which would keep the daemon from starting again.
store::EditResult ArchiveWriter::ask_daemon(const store::Edit& edit) const {
  constexpr int most_broken_exchanges = 3;
  const std::string request = control::edit_request(edit);
  int broken_exchanges = 0;
  for (auto waited = 0ms; waited < time_for_daemon; waited += time_between_tries) {
    std::optional<std::string> reply;
    try {
      reply = control::ask_daemon(folder_, request, time_for_answer);
    } catch (const std::runtime_error& error) {
      if (++broken_exchanges == most_broken_exchanges) throw StoreError{error.what()};
    }
    if (reply) return control::edit_result(*reply);
    std::this_thread::sleep_for(time_between_tries);
  }
  throw StoreError{
      fmt::format("no battisid answers for {}: it has stopped, is an older version, or a restore "
                  "or rescue is at work",
                  folder_.string())};
}

}  // namespace battisi::cli
