#include "server/store/repair/backup_folders.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <mntent.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <memory>

#include "battisi/engine/text.hpp"
#include "server/store/repair/draft.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view link_name = "backups-elsewhere";  // To the folder.
constexpr std::string_view latest_name = "backups-latest";   // See LatestElsewhere.
constexpr std::string_view held_name = "backups-held";       // A number.
constexpr std::int64_t highest_number = 999'999'999;

std::optional<Backup> as_backup(const fs::path& file) {
  constexpr std::string_view start = "battisi-";
  const std::string name = file.stem();
  if (file.extension() != ".db" || !name.starts_with(start)) return std::nullopt;
  const std::string_view rest = std::string_view{name}.substr(start.size());
  const auto number = parse_integer(rest.substr(0, rest.find('-')), 1, highest_number);
  if (!number) return std::nullopt;
  return Backup{file, *number, name.substr(name.rfind('-') + 1)};
}

// Empty if there is none.
fs::path folder_elsewhere(const fs::path& data_folder) {
  std::error_code error;
  return fs::read_symlink(data_folder / link_name, error);
}

std::int64_t take_backup_number(std::istream& lines) {
  std::string line;
  std::getline(lines, line);
  return parse_integer(line, 0, highest_number).value_or(0);
}

struct LatestElsewhere {
  explicit LatestElsewhere(const fs::path& data_folder) {
    std::ifstream lines{data_folder / latest_name};
    number = take_backup_number(lines);
    std::getline(lines, mount_point);
  }

  std::int64_t number = 0;
  std::string mount_point;  // Of the disk that it went to.
};

void write_note(const fs::path& file, const std::string& text) {
  Draft draft{file};
  if (!(std::ofstream{draft.path()} << text << std::flush)) fail_on_path(file, errno);
  give_to_owner_of(file.parent_path(), draft.path());
  draft.take_place();
}

bool is_mount_point(const fs::path& folder) {
  struct statx status{};
  return ::statx(AT_FDCWD, folder.c_str(), 0, 0, &status) == 0 &&
         (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
}

// The sandbox of a service mounts folders on themselves, so only a change of disk counts.
fs::path mount_point_of(fs::path folder) {
  while (folder.has_relative_path() && share_a_disk(folder, folder.parent_path()))
    folder = folder.parent_path();
  return folder;
}

std::vector<fs::path> mount_points_in_fstab() {
  std::vector<fs::path> points;
  const std::unique_ptr<FILE, int (*)(FILE*)> fstab{::setmntent("/etc/fstab", "re"), ::endmntent};
  mntent entry{};
  std::array<char, 4096> line{};
  while (fstab && ::getmntent_r(fstab.get(), &entry, line.data(), line.size()) != nullptr)
    points.push_back((fs::path{entry.mnt_dir} / "").parent_path());
  return points;
}

}  // namespace

fs::path usual_backup_folder(const fs::path& data_folder) {
  return fs::absolute(data_folder / "backups");
}

std::vector<Backup> backups_in(const std::vector<fs::path>& folders) {
  std::vector<Backup> found;
  for (const fs::path& folder : folders) {
    std::error_code error;
    for (fs::directory_iterator each{folder, error}; each != fs::directory_iterator{};
         each.increment(error)) {
      if (auto backup = as_backup(each->path())) found.push_back(*std::move(backup));
    }
  }
  std::ranges::sort(found, std::greater{}, &Backup::number);
  return found;
}

std::vector<Backup> find_backups(const fs::path& data_folder) {
  return backups_in({usual_backup_folder(data_folder), folder_elsewhere(data_folder)});
}

void require_backup_folder(const fs::path& data_folder, const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error))
    throw StoreError{fmt::format("the folder {} is not there", folder.string())};
  std::vector<fs::path> disks = mount_points_in_fstab();
  if (folder_elsewhere(data_folder) == folder)
    disks.emplace_back(LatestElsewhere{data_folder}.mount_point);
  for (fs::path place = fs::canonical(folder, error);
       place.has_relative_path() && share_a_disk(place, place.parent_path());
       place = place.parent_path()) {
    if (std::ranges::find(disks, place) != disks.end() && !is_mount_point(place))
      throw StoreError{fmt::format("no disk is mounted at {}", place.string())};
  }
}

std::optional<fs::path> missing_backup_folder(const fs::path& data_folder) {
  fs::path folder = folder_elsewhere(data_folder);
  if (folder.empty()) return std::nullopt;
  try {
    require_backup_folder(data_folder, folder);
  } catch (const StoreError&) {
    return folder;
  }
  return backups_in({folder}).empty() ? std::optional{folder} : std::nullopt;
}

void remember_backup(const fs::path& data_folder, const Backup& backup) try {
  const fs::path folder = backup.file.parent_path();
  std::error_code error;
  if (folder_elsewhere(data_folder) != folder) {
    fs::remove(data_folder / link_name, error);
    fs::create_directory_symlink(folder, data_folder / link_name, error);
  }
  write_note(data_folder / latest_name,
             fmt::format("{}\n{}\n", backup.number,
                         mount_point_of(fs::canonical(folder, error)).string()));
} catch (const StoreError&) {  // Better no number than one that is too low.
  std::error_code error;
  fs::remove(data_folder / latest_name, error);
}

std::int64_t last_backup_number(const fs::path& data_folder) {
  constexpr std::int64_t beyond_any_unnoted = 100'000;
  const auto last_in = [](const fs::path& folder) {
    const std::vector<Backup> copies = backups_in({folder});
    return copies.empty() ? 0 : copies.front().number;
  };
  std::int64_t elsewhere = LatestElsewhere{data_folder}.number;
  if (elsewhere == 0) {
    elsewhere = missing_backup_folder(data_folder) ? beyond_any_unnoted
                                                   : last_in(folder_elsewhere(data_folder));
  }
  return std::max(
      {elsewhere, last_in(usual_backup_folder(data_folder)), last_held_backup(data_folder)});
}

void hold_backups(const fs::path& data_folder) {
  write_note(data_folder / held_name, fmt::format("{}\n", last_backup_number(data_folder)));
}

void release_backups(const fs::path& data_folder) {
  std::error_code error;
  fs::remove(data_folder / held_name, error);
}

std::int64_t last_held_backup(const fs::path& data_folder) {
  std::ifstream lines{data_folder / held_name};
  return take_backup_number(lines);
}

}  // namespace battisi::store
