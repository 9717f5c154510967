// A file in the making, beside the file whose place it will take.
#pragma once

#include <filesystem>
#include <optional>

#include "server/os/descriptor.hpp"

namespace battisi::store {

// Failures are StoreErrors.
class Draft {
 public:
  // An empty file that only its owner can read. What an earlier draft for this target left when it
  // was killed goes first.
  explicit Draft(const std::filesystem::path& target);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  // Removes it, unless it has taken the target's place.
  ~Draft();

  static void remove_abandoned(const std::filesystem::path& target);

  const std::filesystem::path& path() const { return path_; }
  std::uintmax_t size() const;

  // Writes it out a little at a time. One large sync at the end could hold up the daemon's commits.
  void sync_if_grown();
  // Its connection must be closed. Afterwards it is on the disk, under the target's name.
  void take_place() { take_place(target_); }
  // The same under another name in the target's folder.
  void take_place(const std::filesystem::path& name);

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
  std::optional<os::Descriptor> file_;  // Locked, to show that the draft is not abandoned.
  std::uintmax_t synced_bytes_ = 0;
  bool is_placed_ = false;
};

// Also true if that cannot be told.
bool share_a_disk(const std::filesystem::path& one, const std::filesystem::path& other);

// Each throws StoreError, naming the path.
void sync_path(const std::filesystem::path& path);
// What root makes in the service's folder must be the service's. For others it does nothing.
void give_to_owner_of(const std::filesystem::path& folder, const std::filesystem::path& path);
[[noreturn]] void fail_on_path(const std::filesystem::path& path, int cause);

}  // namespace battisi::store
