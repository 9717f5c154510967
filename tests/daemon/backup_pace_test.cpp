#include "server/daemon/backup_pace.hpp"

#include <doctest/doctest.h>

namespace battisi::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("copying takes 1% of the time, however often it is urgent") {
  daemon::BackupPace pace;
  const daemon::BackupPace::Instant start{1000h};
  auto now = start;
  int copies = 0;
  for (; now < start + 10h; now = std::max(now + 4s, pace.urgent_from())) {
    pace.note_copy(now, now + 4s);
    ++copies;
  }
  CHECK(copies == 10h / 400s + 1);
}

TEST_CASE("an event's end does not wait for the rest after a routine copy") {
  daemon::BackupPace pace;
  const daemon::BackupPace::Instant start{1000h};
  pace.note_copy(start, start + 4s);
  CHECK(pace.routine_from() == start + 400s);
  CHECK(pace.urgent_from() <= start);
  pace.note_copy(start + 400s, start + 404s);
  CHECK(pace.urgent_from() == start + 400s);
}

TEST_CASE("an evening that passes midnight is one day of backups") {
  daemon::BackupDay day;
  CHECK_FALSE(day.first_copy(23h));
  day.note_copy(5, 23h);
  day.note_copy(6, 25h);
  CHECK(day.first_copy(26h) == 5);
  CHECK_FALSE(day.first_copy(42h));
  day.note_copy(7, 48h);
  CHECK(day.first_copy(71h) == 7);
}

}  // namespace
}  // namespace battisi::test
