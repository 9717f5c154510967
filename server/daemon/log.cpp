#include "server/daemon/log.hpp"

#include <poll.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <array>
#include <boost/json/serialize.hpp>

#include "battisi/engine/text.hpp"
#include "server/daemon/systemd.hpp"
#include "server/records/calendar.hpp"

namespace battisi::daemon {
namespace {

using referee::Severity;

spdlog::level::level_enum spdlog_level(LogLevel level) {
  constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                              spdlog::level::err, spdlog::level::off};
  return levels[static_cast<std::size_t>(level)];
}

LogLevel level_of(Severity severity) {
  switch (severity) {
    case Severity::debug: return LogLevel::debug;
    case Severity::info: return LogLevel::info;
    case Severity::refusal:
    case Severity::warning: return LogLevel::warn;
    case Severity::error: break;
  }
  return LogLevel::error;
}

std::string journal_priority(Severity severity) {
  constexpr std::array priorities{"<7>", "<6>", "<4>", "<3>"};
  return priorities[static_cast<std::size_t>(level_of(severity))];
}

std::string text_line(const referee::Note& note, std::uint64_t skipped) {
  std::string line{note.event};
  if (note.game) line += " game=" + printable(*note.game);
  if (note.player) line += " player=" + records::player_id_text(*note.player);
  if (skipped > 0) line += fmt::format(" skipped={}", skipped);
  // It comes last, so that nothing in a player's name can pass for a field.
  if (!note.detail.empty()) line += ": " + printable(note.detail);
  return line;
}

// "2026-03-09T18:20:36.877+05:30"
std::string local_time_now() {
  const auto now = std::chrono::system_clock::now();
  const std::tm local = spdlog::details::os::localtime(std::chrono::system_clock::to_time_t(now));
  const std::chrono::minutes zone{spdlog::details::os::utc_minutes_offset(local)};
  const auto time = std::chrono::floor<records::Millis>(now.time_since_epoch()) + zone;
  const auto minutes = std::abs(zone.count());
  return fmt::format("{}T{}{}{:02}:{:02}", records::date_text(time), records::time_text(time),
                     zone.count() < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

std::string json_line(const referee::Note& note, std::uint64_t skipped, bool with_time_and_level) {
  boost::json::object line;
  if (with_time_and_level) {
    const auto level = spdlog::level::to_string_view(spdlog_level(level_of(note.severity)));
    line["time"] = local_time_now();
    line["level"] = std::string_view{level.data(), level.size()};
  }
  line["event"] = note.event;
  if (note.game) line["game"] = printable(*note.game);
  if (note.player) line["player"] = records::player_id_text(*note.player);
  if (skipped > 0) line["skipped"] = skipped;
  if (!note.detail.empty()) line["detail"] = printable(note.detail);
  return boost::json::serialize(line);
}

// A pipe that nobody reads, or a stalled journal, must not stop the games.
bool would_block() {
  pollfd output{STDERR_FILENO, POLLOUT, 0};
  return ::poll(&output, 1, 0) == 0;
}

}  // namespace

Log::Log(LogLevel level, LogFormat format)
    : logger_(std::make_shared<spdlog::logger>("battisid",
                                               std::make_shared<spdlog::sinks::stderr_sink_st>())),
      format_(format),
      to_journal_(logs_to_journal()) {
  set_level(level);
  // The journal keeps the time and the priority itself, and a line of JSON has them as fields.
  const bool is_bare = to_journal_ || format == LogFormat::json;
  logger_->set_pattern(is_bare ? "%v" : "%Y-%m-%d %H:%M:%S.%e %l: %v");
}

void Log::set_level(LogLevel level) { logger_->set_level(spdlog_level(level)); }

void Log::write(const referee::Note& note) {
  if (!logger_->should_log(spdlog_level(level_of(note.severity)))) return;
  switch (note.severity) {
    case Severity::refusal: return emit_within(refusals_, trouble_rate, note);
    case Severity::warning: return emit_within(warnings_, trouble_rate, note);
    case Severity::error: return emit_within(errors_, trouble_rate, note);
    case Severity::debug:
    case Severity::info: break;
  }
  if (note.address.empty() || referee::is_the_box_itself(note.address)) return emit(note, 0);
  emit_within(quota_of(note.address), address_rate, note);
}

Log::Quota& Log::quota_of(const std::string& address) {
  const bool has_place = by_address_.size() < max_addresses || by_address_.contains(address);
  return by_address_[has_place ? address : ""];
}

void Log::emit_within(Quota& quota, referee::RateLimiter::Rate rate, const referee::Note& note) {
  const auto now = std::chrono::steady_clock::now();
  if (quota.lines.wait(now) > records::Millis{}) {
    ++quota.skipped;
    return;
  }
  quota.lines.take(rate, now);
  emit(note, std::exchange(quota.skipped, 0));
}

void Log::emit(const referee::Note& note, std::uint64_t skipped) {
  skipped += std::exchange(unwritten_, 0);
  if (would_block()) {
    unwritten_ = skipped + 1;
    return;
  }
  std::string line = format_ == LogFormat::json ? json_line(note, skipped, !to_journal_)
                                                : text_line(note, skipped);
  if (to_journal_) line.insert(0, journal_priority(note.severity));
  logger_->log(spdlog_level(level_of(note.severity)), spdlog::string_view_t{line});
}

}  // namespace battisi::daemon
