// Counts and latencies, in Prometheus's text format. Nothing in them names a player or a game.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "server/referee/referee.hpp"

namespace battisi::loop {

struct StorageFigures {
  bool is_damaged = false;
  bool backups_fail = false;
  std::optional<std::chrono::seconds> backup_age;
};

class Histogram {
 public:
  void add(referee::Instant::duration time) {
    for (std::size_t index = 0; index < bounds_ms.size(); ++index) {
      if (time <= records::Millis{bounds_ms[index]}) ++at_most_[index];
    }
    ++count_;
    sum_ += time;
  }
  void write(std::string& out, const std::string& name, std::string_view help) const;

 private:
  static constexpr std::array bounds_ms{1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000};

  std::array<std::uint64_t, bounds_ms.size()> at_most_{};
  std::uint64_t count_ = 0;
  referee::Instant::duration sum_{};
};

struct Metrics {
  static constexpr const auto& error_codes = all_names<protocol::ErrorCode>;

  // `why` is an error code, or else it is counted as "other".
  void count_refusal(std::string_view why) {
    ++refusals[static_cast<std::size_t>(std::ranges::find(error_codes, why) - error_codes.begin())];
  }
  std::string text(const referee::Census& census, const StorageFigures& storage) const;

  Histogram commits;
  Histogram searches;
  std::array<std::uint64_t, error_codes.size() + 1> refusals{};
};

}  // namespace battisi::loop
