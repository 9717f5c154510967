#include "server/archive/time_tags.hpp"

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/archive/dates.hpp"
#include "server/archive/imported_game.hpp"
#include "server/records/calendar.hpp"

namespace battisi::archive {
namespace {

using protocol::Millis;
using records::WallTime;

// "300", "90 s" or "60 mins", in milliseconds.
std::optional<std::int64_t> parse_duration(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::int64_t>, 6> units{
      {{"seconds", 1}, {"secs", 1}, {"minutes", 60}, {"mins", 60}, {"hours", 3600}, {"hrs", 3600}}};
  text = trimmed(text);
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789.,"));
  const std::string_view word = trimmed(text.substr(number.size()));
  const auto ms = parse_seconds(number);
  const auto* unit =
      std::ranges::find_if(units, [&](const auto& each) { return each.first.starts_with(word); });
  if (!ms || unit == units.end()) return std::nullopt;
  return *ms * unit->second;
}

Expected<protocol::TimeControl> parse_time_control(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::size_t plus = lower.find('+');
  const auto base = parse_duration(lower.substr(0, plus));
  const auto increment = parse_duration(plus == lower.npos ? "0" : lower.substr(plus + 1));
  if (!base || !increment) return Problem{"expected seconds such as 300+2, not " + excerpt(text)};
  return imported_clock(*base, *increment);
}

void read_clock(RecordTags& tags, records::GameRecord& game) {
  const std::string text = lower_case(tags.text("timecontrol"));
  if (text == "none" || text == "untimed" || text == "unlimited") return;
  game.clock = tags.parsed<protocol::TimeControl>("timecontrol", RecordTags::Weight::descriptive,
                                                  parse_time_control);
  // People mean minutes by 5+3. Only a program writes an Origin.
  if (game.clock && game.clock->base < std::chrono::minutes{1} && tags.text("origin").empty() &&
      text.find('s') == std::string::npos)
    tags.note("timecontrol", excerpt(text) + " is read as seconds; minutes are written 5 min+3");
}

// From a tag with a date, and one that may give its time of day.
std::optional<WallTime> read_moment(RecordTags& tags, std::string_view date_tag,
                                    std::string_view time_tag) {
  const auto time =
      tags.parsed<Millis>(time_tag, RecordTags::Weight::descriptive, parse_time_of_day);
  const DateReading date =
      tags.is_unknown(date_tag) ? DateReading{} : read_date(tags.text(date_tag));
  // A game is known by its start, so importing it again with that mended would add it twice.
  if (date.reads_two_ways && (date_tag == "date" || date_tag == "utcdate")) {
    tags.fail(date_tag, date.problem->message);
  } else if (date.problem) {
    tags.note(date_tag, date.problem->message + "; it is left out");
  } else if (date.is_partial && tags.text(date_tag).find('?') == std::string_view::npos) {
    tags.note(date_tag, excerpt(tags.text(date_tag)) + " has no day, so it is kept as " +
                            records::date_text(*date.since_1970) + " and marked as doubtful");
  }
  if (time && date.since_1970) {
    const Millis moment = std::chrono::floor<std::chrono::days>(*date.since_1970) + *time;
    if (moment >= Millis{} && moment <= latest_moment) return WallTime{moment, !date.is_partial};
  }
  if (time) tags.note(time_tag, "it is left out for want of a date");
  if (!date.since_1970) return std::nullopt;
  return WallTime{*date.since_1970, !date.is_partial};
}

}  // namespace

void read_time_tags(RecordTags& tags, records::GameRecord& game) {
  const bool has_own_moment = !tags.is_unknown("date") && !tags.is_unknown("time");
  const bool has_utc_time = !tags.is_unknown("utctime");
  const bool in_utc = !tags.is_unknown("utcdate") && !has_own_moment;
  const bool has_time = !tags.is_unknown("time") && !(in_utc && has_utc_time);
  game.created = read_moment(tags, in_utc ? "utcdate" : "date", has_time ? "time" : "utctime")
                     .value_or(WallTime{});
  game.finished = tags.is_unknown("finished") && !tags.is_unknown("enddate")
                      ? read_moment(tags, "enddate", "endtime")
                      : read_moment(tags, "finished", {});
  const std::string doubtful = lower_case(tags.text("unsynchronised"));
  if (doubtful.find("date") != std::string::npos) game.created.synchronised = false;
  if (game.finished && doubtful.find("finished") != std::string::npos)
    game.finished->synchronised = false;
  read_clock(tags, game);
}

}  // namespace battisi::archive
