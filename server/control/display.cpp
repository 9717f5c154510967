#include "server/control/display.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/site/qr_code.hpp"

namespace battisi::control {
namespace {

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("  {:<11}{}\n", label, printable(text));
}

std::string backup_text(const Report& report) {
  if (!report.backup_folder) return "off";
  std::string text = "none yet";
  if (const auto age = report.backup_age_s) {
    const std::int64_t hours = *age / 3600;
    text = hours < 48 ? fmt::format("{} h {} min ago", hours, *age / 60 % 60)
                      : fmt::format("{} days ago", hours / 24);
  }
  if (report.backup_error) return fmt::format("{}; failing, since {}", text, *report.backup_error);
  return fmt::format("{}, in {}", text, *report.backup_folder);
}

std::string losses_text(const Report& report) {
  constexpr std::size_t most_lines = 10;
  const std::size_t shown = std::min(report.losses.size(), most_lines);
  std::string text = labelled(
      "Lost",
      fmt::format("{}, in a rescue; `battisi archive check` lists them", report.loss_count));
  for (std::size_t line = 0; line < shown; ++line) text += labelled("", report.losses[line]);
  return text;
}

}  // namespace

std::string invitation_text(const Report& report, bool with_qr_code) {
  const std::string address = browser_address(report.join);
  const std::string caveat = report.has_address ? "" : "  (this box has no network address yet)";
  std::string text = fmt::format("\n  {}\n\n", printable(report.name));
  if (with_qr_code) text += site::terminal_picture(site::qr_code(address)) + '\n';
  text += labelled("Browser", address);
  text += labelled("Address", protocol::host_and_port(report.join.host, report.join.port) + caveat);
  text += labelled("PIN", report.join.pin.value_or("none"));
  text += labelled("Join code", join_code_text(report.join));
  return text + '\n';
}

std::string activity_text(const Report& report) {
  std::string text =
      labelled("Running", fmt::format("version {}, for {} h {} min", report.version,
                                      report.uptime_s / 3600, report.uptime_s / 60 % 60));
  text += labelled("mDNS", report.mdns);
  text += labelled("Storage", report.storage_error.value_or(report.damage.value_or("ok")));
  if (report.loss_count > 0) text += losses_text(report);
  text += labelled("Backup", backup_text(report));
  text += labelled("Players", fmt::format("{} connected", report.players));
  text += labelled("Games",
                   fmt::format("{} playing, {} waiting, {} paused, {} archived", report.playing,
                               report.waiting, report.paused, report.archived));
  text += labelled("Events",
                   fmt::format("{} running, {} open", report.running_events, report.open_events));
  return text + '\n';
}

}  // namespace battisi::control
