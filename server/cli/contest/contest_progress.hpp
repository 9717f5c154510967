// How far a contest has come and how long it may yet take, on standard error.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace battisi::cli {

// A terminal gets one line that changes, and a log gets a new line now and then.
class ContestProgress {
 public:
  ContestProgress();
  ContestProgress(const ContestProgress&) = delete;
  ContestProgress& operator=(const ContestProgress&) = delete;
  ~ContestProgress();

  void update(int finished, int all);
  // A line that stays.
  void say(const std::string& line);

 private:
  using Clock = std::chrono::steady_clock;

  struct Mark {
    Clock::time_point time;
    int finished = 0;
  };

  void show(std::string line);

  bool at_terminal_;
  std::optional<Mark> first_;  // Earlier runs say nothing of the pace.
  Clock::time_point next_line_;
  std::string shown_;
};

}  // namespace battisi::cli
