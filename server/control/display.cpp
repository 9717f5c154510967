#include "server/control/display.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/site/qr_code.hpp"

namespace battisi::control {
namespace {

constexpr std::string_view sheet_style =
    "body{font:20pt system-ui,sans-serif;text-align:center;margin:12mm;color:#000;background:#fff}"
    "h1{font-size:34pt;margin:0;overflow-wrap:anywhere}p{margin:5mm 0}"
    "svg{width:120mm;max-width:100%}b{font:bold 28pt ui-monospace,monospace}";

constexpr std::string_view sheet_page = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p>Play Sholo Guti here. Join this place's Wi-Fi, then scan the code.</p>
{2}
<p>Or open this in a browser:<br><b>http://{3}</b></p>
{4}</html>
)";

std::string host_and_port(const protocol::JoinCode& join) {
  const bool ipv6 = join.host.find(':') != std::string::npos;
  return fmt::format("{}:{}", ipv6 ? "[" + join.host + "]" : join.host, join.port);
}

// Character references, so that no name can be markup.
std::string html_text(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += fmt::format("&#{};", int{letter});
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string svg_of(const site::QrCode& code) {
  std::string squares;
  for (std::size_t y = 0; y < code.size(); ++y) {
    for (std::size_t x = 0; x < code.size(); ++x) {
      if (code[y][x] == '1') squares += fmt::format("M{} {}h1v1h-1z", x, y);
    }
  }
  return fmt::format(R"(<svg role="img" aria-label="QR code" shape-rendering="crispEdges" )"
                     R"(viewBox="0 0 {0} {0}"><path d="{1}"/></svg>)",
                     code.size(), squares);
}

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

}  // namespace

std::string invitation_text(const Report& report, bool with_qr_code) {
  const std::string address = browser_address(report.join);
  const std::string caveat = report.has_address ? "" : "  (this box has no network address yet)";
  std::string text = fmt::format("\n  {}\n\n", printable(report.name));
  if (with_qr_code) text += site::terminal_picture(site::qr_code(address)) + '\n';
  text += labelled("Browser", address);
  text += labelled("Address", host_and_port(report.join) + caveat);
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
  text += labelled("Backup", backup_text(report));
  text += labelled("Players", fmt::format("{} connected", report.players));
  text += labelled("Games",
                   fmt::format("{} playing, {} waiting, {} paused, {} archived", report.playing,
                               report.waiting, report.paused, report.archived));
  text += labelled("Events",
                   fmt::format("{} running, {} open", report.running_events, report.open_events));
  return text + '\n';
}

std::string printable_sheet(const Report& report) {
  const std::string pin =
      report.join.pin ? fmt::format("<p>PIN <b>{}</b></p>\n", html_text(*report.join.pin)) : "";
  return fmt::format(sheet_page, html_text(report.name), sheet_style,
                     svg_of(site::qr_code(browser_address(report.join))),
                     html_text(host_and_port(report.join)), pin);
}

}  // namespace battisi::control
