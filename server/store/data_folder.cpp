#include "server/store/data_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/os/environment.hpp"
#include "server/store/repair/draft.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t reserve_bytes = std::uintmax_t{256} * 1024;

[[noreturn]] void fail_on_folder(const fs::path& path, int cause) {
  throw StoreError{fmt::format("cannot use the data folder {}: {}", path.string(),
                               std::generic_category().message(cause))};
}

}  // namespace

fs::path default_data_folder() {
  if (auto folder = os::user_state_folder("battisi")) return *std::move(folder);
  throw StoreError{"HOME is not set, so give --data-dir"};
}

DataFolder::DataFolder(fs::path path, Holder holder, const std::function<void()>& on_wait)
    : path_(std::move(path)) {
  if (holder != Holder::reading_command) {
    std::error_code error;
    if (fs::create_directories(path_, error)) make_private();
    if (error) fail_on_folder(path_, error.value());
    if (::access(path_.c_str(), W_OK | X_OK) != 0) fail_on_folder(path_, errno);
  }
  // The folder itself is locked: that needs no room on the disk, and ends with the process.
  lock_.emplace(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock_->is_open()) fail_on_folder(path_, errno);
  const auto try_lock = [&](int kind) { return ::flock(lock_->number(), kind | LOCK_NB) == 0; };
  if (try_lock(holder == Holder::alone ? LOCK_EX : LOCK_SH)) {
    if (holder != Holder::alone) take_turn(holder, on_wait);
    return;
  }
  if (errno != EWOULDBLOCK) fail_on_folder(path_, errno);
  const std::string message =
      try_lock(LOCK_SH)
          ? fmt::format("a `battisi archive` command is using the data folder {}", path_.string())
          : fmt::format("another battisid is using the data folder {}, or a restore or rescue is",
                        path_.string());
  throw StoreError{message, StoreError::Cause::in_use};
}

// Two writers that both checkpoint can lose a commit, in SQLite up to 3.51.2.
void DataFolder::take_turn(Holder holder, const std::function<void()>& on_wait) {
  const bool writes = holder == Holder::writing_command;
  turn_.emplace(::open(database().c_str(), O_RDONLY | O_CLOEXEC | (writes ? O_CREAT : 0), 0600));
  if (!turn_->is_open()) fail_on_folder(path_, errno);
  if (writes) give_to_owner_of(path_, database());
  const int kind = writes ? LOCK_EX : LOCK_SH;
  if (::flock(turn_->number(), kind | LOCK_NB) == 0) return;
  if (on_wait) on_wait();
  if (::flock(turn_->number(), kind) != 0) fail_on_folder(path_, errno);
}

void DataFolder::make_private() const {
  struct stat folder{};
  if (::stat(path_.c_str(), &folder) != 0) fail_on_folder(path_, errno);
  // A folder that everyone shares, such as /tmp, is left alone: only the files become private.
  const bool shared = (folder.st_mode & S_ISVTX) != 0;
  if (!shared && (folder.st_mode & 077) != 0) ::chmod(path_.c_str(), 0700);
  for (const char* suffix : {"", "-wal", "-shm"})
    ::chmod((database().string() + suffix).c_str(), 0600);
}

void DataFolder::keep_reserve() const {
  std::error_code error;
  if (fs::exists(path_ / reserve_name, error) ||
      fs::space(path_, error).available < 4 * reserve_bytes)
    return;
  const os::Descriptor file{
      ::open((path_ / reserve_name).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)};
  // Without it, the daemon only loses a fallback.
  if (file.is_open()) ::posix_fallocate(file.number(), 0, reserve_bytes);
  struct stat owner{};
  if (file.is_open() && ::stat(path_.c_str(), &owner) == 0 && ::geteuid() == 0)
    std::ignore = ::fchown(file.number(), owner.st_uid, owner.st_gid);
}

bool DataFolder::give_up_reserve() const {
  std::error_code error;
  return fs::remove(path_ / reserve_name, error);
}

}  // namespace battisi::store
