// When the next backup may be made, and which earlier ones it replaces.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

namespace battisi::daemon {

// Keeps copying under 1% of the time: each copy is paid for by a rest 100 times as long.
class BackupPace {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  // One copy on a stick that stalled must not put an end to them all.
  static constexpr std::chrono::hours longest_rest{24};

  static Instant::duration rest_after(Instant::duration work) {
    return std::min<Instant::duration>(100 * work, longest_rest);
  }

  void note_copy(Instant began, Instant ended) {
    urgent_from_ = routine_from_;
    routine_from_ = std::max(routine_from_, began) + rest_after(ended - began);
  }

  Instant routine_from() const { return routine_from_; }
  // An urgent copy may come before the latest is paid for, but not before the one before that.
  Instant urgent_from() const { return urgent_from_; }

 private:
  Instant routine_from_;
  Instant urgent_from_;
};

// The copies of one run and day. An evening that passes midnight, in UTC, is still one day.
class BackupDay {
 public:
  static constexpr std::chrono::hours shortest{12};

  // The number of the day's first copy, if a copy made at `date` is of the same day.
  std::optional<std::int64_t> first_copy(std::chrono::milliseconds date) const {
    using std::chrono::days;
    const bool is_same = std::chrono::floor<days>(date) == std::chrono::floor<days>(began_) ||
                         std::chrono::abs(date - began_) < shortest;
    return is_same ? first_ : std::nullopt;
  }

  void note_copy(std::int64_t number, std::chrono::milliseconds date) {
    if (first_copy(date)) return;
    first_ = number;
    began_ = date;
  }

 private:
  std::optional<std::int64_t> first_;
  std::chrono::milliseconds began_{};
};

}  // namespace battisi::daemon
