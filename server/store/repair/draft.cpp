#include "server/store/repair/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/sqlite.hpp"

namespace battisi::store {

namespace fs = std::filesystem;

namespace {

fs::path draft_of(const fs::path& target) { return target.string() + ".battisi-part"; }

}  // namespace

void fail_on_path(const fs::path& path, int cause) {
  throw StoreError{path.string() + ": " + std::generic_category().message(cause),
                   StoreError::Cause::cannot_write};
}

bool share_a_disk(const fs::path& one, const fs::path& other) {
  struct stat first{};
  struct stat second{};
  return ::stat(one.c_str(), &first) != 0 || ::stat(other.c_str(), &second) != 0 ||
         first.st_dev == second.st_dev;
}

void sync_path(const fs::path& path) {
  const os::Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  // Some file systems cannot sync a folder.
  if (!file.is_open() || (::fsync(file.number()) != 0 && errno != EINVAL))
    fail_on_path(path, errno);
}

void give_to_owner_of(const fs::path& folder, const fs::path& path) {
  struct stat wanted{};
  struct stat present{};
  if (::geteuid() != 0 || ::stat(folder.c_str(), &wanted) != 0 ||
      ::lstat(path.c_str(), &present) != 0)
    return;
  if (present.st_uid != wanted.st_uid && ::lchown(path.c_str(), wanted.st_uid, wanted.st_gid) != 0)
    fail_on_path(path, errno);
}

Draft::Draft(const fs::path& target) : target_(fs::absolute(target)), path_(draft_of(target_)) {
  remove_abandoned(target_);
  file_.emplace(::open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file_->is_open()) fail_on_path(target_.parent_path(), errno);
  ::flock(file_->number(), LOCK_EX | LOCK_NB);
}

Draft::~Draft() {
  if (is_placed_) return;
  ::unlink((path_.string() + "-journal").c_str());
  ::unlink(path_.c_str());
}

void Draft::remove_abandoned(const fs::path& target) {
  const fs::path draft = draft_of(target);
  const os::Descriptor earlier{
      ::open(draft.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)};
  if (earlier.is_open() && ::flock(earlier.number(), LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK)
    throw StoreError{"another program is making " + target.string(), StoreError::Cause::in_use};
  // Version 0.1.0 named its drafts with six random letters.
  const std::string old_start = target.filename().string() + ".part-";
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator{target.parent_path(), error}) {
    const fs::path& file = entry.path();
    std::string name = file.filename();
    if (name.ends_with("-journal")) name.resize(name.rfind('-'));
    const bool is_old_draft = name.starts_with(old_start) && name.size() == old_start.size() + 6;
    if (is_old_draft || name == draft.filename()) ::unlink(file.c_str());
  }
}

std::uintmax_t Draft::size() const {
  struct stat status{};
  if (::fstat(file_->number(), &status) != 0) fail_on_path(path_, errno);
  return static_cast<std::uintmax_t>(status.st_size);
}

void Draft::sync_if_grown() {
  constexpr std::uintmax_t bytes_at_a_time = std::uintmax_t{1} << 20;
  if (size() < synced_bytes_ + bytes_at_a_time) return;
  synced_bytes_ = size();
  if (::fdatasync(file_->number()) != 0) fail_on_path(path_, errno);
}

void Draft::take_place(const fs::path& name) {
  if (::fsync(file_->number()) != 0) fail_on_path(path_, errno);
  if (::rename(path_.c_str(), name.c_str()) != 0) fail_on_path(name, errno);
  is_placed_ = true;
  file_.reset();
  sync_path(target_.parent_path());
}

}  // namespace battisi::store
