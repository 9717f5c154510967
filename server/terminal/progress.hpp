// How far a long job has come, on standard error. A short job shows nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace battisi::terminal {

// A terminal gets one line that changes, and a log gets a new line now and then.
class Progress {
 public:
  // `beside_output` is for a job that prints as it goes: at a terminal that is progress enough.
  explicit Progress(std::string job = {}, bool beside_output = false);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // `done` is from 0 to 1. Either may be unknown.
  void update(std::optional<double> done, std::optional<std::int64_t> games = std::nullopt);
  // In the caller's own words. Unlike update(), it never leaves a terminal behind.
  void show(const std::string& line);
  // A line that stays.
  void say(std::string_view line);
  void clear();
  bool is_at_terminal() const { return at_terminal_; }

 private:
  std::string job_;
  bool at_terminal_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace battisi::terminal
