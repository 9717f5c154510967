// The operator's log, on standard error. spdlog stays inside log.cpp: it is slow to compile.
#pragma once

#include <memory>

#include "server/referee/effects.hpp"

namespace spdlog {
class logger;
}

namespace battisi::daemon {

enum class LogLevel : std::uint8_t { debug, info, warn, error, off };
constexpr auto names_of(LogLevel) { return words("debug", "info", "warn", "error", "off"); }

enum class LogFormat : std::uint8_t { text, json };
constexpr auto names_of(LogFormat) { return words("text", "json"); }

// For the game thread alone.
class Log {
 public:
  // Refusals, warnings and errors each get this many lines at once and then one for each interval,
  // so that no client and no fault can fill the disk.
  static constexpr int burst = 100;
  static constexpr std::chrono::seconds interval{10};

  Log(LogLevel level, LogFormat format);

  void set_level(LogLevel level);

  void write(const referee::Note& note);
  void write(referee::Severity severity, std::string_view event, std::string detail = {}) {
    write({severity, event, {}, {}, std::move(detail)});
  }

 private:
  struct Ration {
    referee::Instant allowed_from = referee::Instant::min();
    std::uint64_t skipped = 0;
  };

  void emit(const referee::Note& note, std::uint64_t skipped);

  std::shared_ptr<spdlog::logger> logger_;
  LogFormat format_;
  bool to_journal_;
  Ration refusals_;
  Ration warnings_;
  Ration errors_;
  std::uint64_t unwritten_ = 0;
};

}  // namespace battisi::daemon
