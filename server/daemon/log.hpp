// The operator's log, on standard error. spdlog stays inside log.cpp: it is slow to compile.
#pragma once

#include <map>
#include <memory>

#include "server/referee/sessions/rate_limiter.hpp"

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
  // So that no client and no fault can fill the disk. The first is for each of refusals, warnings
  // and errors, and the second for the other lines that one address causes.
  static constexpr referee::RateLimiter::Rate trouble_rate{100, std::chrono::seconds{10}};
  static constexpr referee::RateLimiter::Rate address_rate{1000, std::chrono::seconds{1}};
  static constexpr std::size_t max_addresses = 1024;  // The rest share one quota.

  Log(LogLevel level, LogFormat format);

  void set_level(LogLevel level);

  void write(const referee::Note& note);
  void write(referee::Severity severity, std::string_view event, std::string detail = {}) {
    write({severity, event, {}, {}, std::move(detail)});
  }

 private:
  struct Quota {
    referee::RateLimiter lines;
    std::uint64_t skipped = 0;
  };

  Quota& quota_of(const std::string& address);
  void emit_within(Quota& quota, referee::RateLimiter::Rate rate, const referee::Note& note);
  void emit(const referee::Note& note, std::uint64_t skipped);

  std::shared_ptr<spdlog::logger> logger_;
  LogFormat format_;
  bool to_journal_;
  Quota refusals_;
  Quota warnings_;
  Quota errors_;
  std::map<std::string, Quota> by_address_;
  std::uint64_t unwritten_ = 0;
};

}  // namespace battisi::daemon
