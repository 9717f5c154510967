// How far a long job has come, on standard error. A short job shows nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace battisi::cli {

// A terminal gets one line that changes, and a log gets a new line now and then.
class Progress {
 public:
  // `beside_output` is for a job that prints as it goes: at a terminal that is progress enough.
  explicit Progress(std::string job, bool beside_output = false);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // `done` is from 0 to 1. Either may be unknown.
  void update(std::optional<double> done, std::optional<std::int64_t> games = std::nullopt);
  // Makes room for a message.
  void clear();

 private:
  std::string job_;
  bool at_terminal_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace battisi::cli
