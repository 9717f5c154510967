#include "server/flags/clock.hpp"

#include "battisi/engine/record.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::flags {
namespace {

using namespace protocol;

// A number of up to three decimals, with an optional unit.
std::optional<Millis> parse_time(std::string_view text, Millis unit) {
  using namespace std::chrono_literals;
  text = trimmed(text);
  if (text.ends_with('h') || text.ends_with('m') || text.ends_with('s')) {
    unit = text.back() == 'h' ? 1h : (text.back() == 'm' ? 1min : 1s);
    text.remove_suffix(1);
  }
  const auto thousandths = parse_seconds(text);
  if (!thousandths || *thousandths * unit / 1000 > TimeControl::longest) return std::nullopt;
  return *thousandths * unit / 1000;
}

}  // namespace

Expected<ClockChoice> parse_clock(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  if (lower == "none") return ClockChoice{NoClock{}};
  const auto plus = lower.find('+');
  const auto base = parse_time(lower.substr(0, plus), std::chrono::minutes{1});
  const auto increment =
      parse_time(plus == std::string::npos ? "0" : lower.substr(plus + 1), std::chrono::seconds{1});
  if (base >= TimeControl::shortest_base && increment)
    return ClockChoice{TimeControl{*base, *increment}};
  return Problem{"expected MINUTES[+SECONDS] from 1s to 24h, such as 5+3 or 90s, or none; not " +
                 excerpt(text)};
}

}  // namespace battisi::flags
