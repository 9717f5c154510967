#include "server/archive/dates.hpp"

#include <algorithm>
#include <vector>

#include "battisi/engine/names.hpp"
#include "battisi/engine/record.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::archive {
namespace {

using namespace std::chrono;

constexpr auto month_names = words("january", "february", "march", "april", "may", "june", "july",
                                   "august", "september", "october", "november", "december");

struct DateParts {
  std::vector<std::int64_t> numbers;
  std::optional<std::int64_t> named_month;
};

std::optional<DateParts> parts_of(std::string_view text) {
  DateParts parts;
  while (!text.empty()) {
    std::string_view part = text.substr(0, text.find_first_of(" ./-,"));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    if (part.empty()) continue;
    const auto* month = std::ranges::find_if(month_names, [&](std::string_view name) {
      return part.size() >= 3 && name.starts_with(part);
    });
    if (month != month_names.end() && !parts.named_month) {
      parts.named_month = month - month_names.begin() + 1;
      continue;
    }
    for (const std::string_view ordinal : {"st", "nd", "rd", "th"}) {
      if (part.ends_with(ordinal)) part.remove_suffix(ordinal.size());
    }
    const auto number = parse_integer(part, 1, 99'991'231);
    if (!number) return std::nullopt;
    parts.numbers.push_back(*number);
  }
  return parts;
}

Expected<milliseconds> parse_date(std::string_view text) {
  const Problem malformed{excerpt(text) + " is not a date from 1970 on, such as 2026-03-09"};
  auto [numbers, named_month] = parts_of(text).value_or(DateParts{});
  if (numbers.size() == 1 && !named_month)
    numbers = {numbers[0] / 10000, numbers[0] / 100 % 100, numbers[0] % 100};
  if (named_month && numbers.size() == 2)
    numbers.insert(numbers.begin() + 1, *named_month);
  else if (named_month)
    return malformed;
  if (numbers.size() != 3) return malformed;
  if (numbers[2] > 31) {
    std::ranges::reverse(numbers);
    if (numbers[1] > 12) std::swap(numbers[1], numbers[2]);
    if (!named_month && numbers[2] <= 12 && numbers[1] != numbers[2])
      return Problem{excerpt(text) + " could be day first or month first: write the year first"};
  }
  if (numbers[0] < 1970 || numbers[0] > 9999 || numbers[1] > 12 || numbers[2] > 31)
    return malformed;
  const year_month_day date{year{static_cast<int>(numbers[0])},
                            month{static_cast<unsigned>(numbers[1])},
                            day{static_cast<unsigned>(numbers[2])}};
  if (!date.ok()) return malformed;
  return milliseconds{sys_days{date}.time_since_epoch()};
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text = trimmed(text.substr(0, text.size() - suffix.size()));
  return true;
}

}  // namespace

Expected<milliseconds> parse_time_of_day(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  for (const std::string_view zone : {"z", "utc", "+00:00"}) take_suffix(rest, zone);
  const bool pm = take_suffix(rest, "pm");
  const bool twelve_hours = pm || take_suffix(rest, "am");
  const auto take_part = [&rest] {
    const std::string_view part = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
  };
  const auto hour = parse_integer(take_part(), 0, twelve_hours ? 12 : 23);
  const auto minute = parse_integer(take_part(), 0, 59);
  const auto ms = parse_seconds(rest.empty() ? "0" : rest);
  if (!hour || !minute || !ms || *ms >= 60'000)
    return Problem{excerpt(text) + " is not a time in UTC, such as 14:03 or 14:03:22"};
  return milliseconds{hours{twelve_hours ? *hour % 12 + (pm ? 12 : 0) : *hour} + minutes{*minute} +
                      milliseconds{*ms}};
}

Expected<milliseconds> parse_moment(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  const std::size_t colon = lower.find(':');
  const std::size_t gap = colon == std::string::npos ? colon : lower.find_last_of(" t", colon);
  auto date = parse_date(std::string_view{lower}.substr(0, gap));
  if (!date || gap == std::string::npos) return date;
  auto time = parse_time_of_day(std::string_view{lower}.substr(gap + 1));
  if (!time) return time;
  return *date + *time;
}

}  // namespace battisi::archive
