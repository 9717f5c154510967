#include "server/store/repair/backup_series.hpp"

#include <doctest/doctest.h>

#include "server/store/live/store.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {
namespace {

// A server that keeps two copies on a stick.
struct WithStick {
  using Numbers = std::vector<std::int64_t>;

  WithStick() { std::filesystem::create_directory(stick); }

  void copy_to(std::optional<std::filesystem::path> folder, int times = 1) {
    const store::BackupSeries series{data.path, {std::move(folder), 2}, "abc"};
    while (times-- > 0) series.add(saved.database(), {}, [](std::optional<double>) {});
  }
  void pull_out() const { std::filesystem::rename(stick, media.path / "away"); }
  void plug_in() const { std::filesystem::rename(media.path / "away", stick); }
  Numbers numbers() const {
    Numbers all;
    for (const store::Backup& each : store::find_backups(data.path)) all.push_back(each.number);
    return all;
  }

  ScratchFolder data;
  ScratchFolder media;
  std::filesystem::path stick = media.path / "stick";
  store::Store saved{data.path};
};

TEST_CASE_FIXTURE(WithStick, "a stick that is away is told from one that was never used") {
  CHECK_FALSE(store::missing_backup_folder(data.path));
  copy_to(stick);
  CHECK_FALSE(store::missing_backup_folder(data.path));
  pull_out();
  CHECK(store::missing_backup_folder(data.path) == stick);
  std::filesystem::create_directory(stick);
  CHECK(store::missing_backup_folder(data.path) == stick);
}

TEST_CASE_FIXTURE(WithStick, "copies that were held while their stick was away are not rotated") {
  copy_to(stick, 3);
  pull_out();
  store::hold_backups(data.path);
  copy_to({}, 3);
  CHECK(numbers() == Numbers{6, 5});
  plug_in();
  copy_to(stick);
  CHECK(numbers() == Numbers{7, 6, 3, 2});
  copy_to(stick, 3);
  CHECK(numbers() == Numbers{10, 9, 3, 2});
  store::release_backups(data.path);
  copy_to(stick);
  CHECK(numbers() == Numbers{11, 10});
}

TEST_CASE_FIXTURE(WithStick, "copies are held even if nothing says what their numbers are") {
  copy_to(stick, 2);
  std::filesystem::remove(data.path / "backups-latest");
  pull_out();
  store::hold_backups(data.path);
  plug_in();
  copy_to(stick, 3);
  CHECK(numbers() == Numbers{100'003, 100'002, 2, 1});
}

}  // namespace
}  // namespace battisi::test
