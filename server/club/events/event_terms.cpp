#include "server/club/events/event_terms.hpp"

#include <fmt/core.h>

#include "server/club/shown_text.hpp"
#include "server/records/calendar.hpp"
#include "server/records/guru_entry.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

// For an event that is made for real boards without one, should it move to screens.
constexpr protocol::TimeControl usual_event_clock{std::chrono::minutes{10},
                                                  std::chrono::seconds{5}};

Error wrong_field(std::string field, std::string message) {
  return refusal(cause::bad_field, std::move(message), {.field = std::move(field)});
}

bool is_date(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return false;
  const auto year = parse_integer(text.substr(0, 4), 1970, 9999);
  const auto month = parse_integer(text.substr(5, 2), 1, 12);
  const auto day = parse_integer(text.substr(8), 1, 31);
  return year && month && day &&
         (std::chrono::year{static_cast<int>(*year)} / static_cast<int>(*month) /
          static_cast<int>(*day))
             .ok();
}

std::optional<Error> check_openings(const EventHeader& header) {
  if (std::ssize(header.openings) > protocol::max_openings) {
    return wrong_field("openings",
                       fmt::format("an event may have {} openings", protocol::max_openings));
  }
  for (std::size_t index = 0; index < header.openings.size(); ++index) {
    if (is_playable(header.openings[index], header.rules)) continue;
    return refusal(cause::position_over,
                   fmt::format("opening {} is already over under these rules", index + 1));
  }
  return std::nullopt;
}

std::optional<Error> check_terms(const EventHeader& header) {
  if (auto error = check_name(header)) return error;
  if (header.clock == protocol::TimeControl{}) return wrong_field("clock", "clock is missing");
  if (!is_date(header.date)) return wrong_field("date", "date must be such as 2026-03-09");
  if (auto error = check_rounds(header)) return error;
  return check_openings(header);
}

}  // namespace

std::optional<Error> check_name(const EventHeader& header) {
  if (parse_event_id(header.name))
    return wrong_field("name", "name may not look like an event's id");
  return check_shown_text("name", header.name, protocol::max_event_name_code_points);
}

std::optional<Error> check_rounds(const EventHeader& header) {
  if (header.rounds && header.format != EventFormat::swiss)
    return wrong_field("rounds", "only a Swiss has a number of rounds to choose");
  if (header.rounds.value_or(1) * header.games > protocol::max_swiss_games) {
    return wrong_field(
        "games", fmt::format("rounds times games may be {} at most", protocol::max_swiss_games));
  }
  return std::nullopt;
}

EventHeader header_from(const admin::CreateEvent& asked, const Context& context) {
  EventHeader header{.name = std::string{trimmed(asked.name)},
                     .date = asked.date.value_or(date_text(context.world.wall_time().since_1970)),
                     .format = asked.format,
                     .rules = context.settings.rules_for(asked.rules, /*is_contest=*/true),
                     .clock = asked.clock,
                     .rounds = asked.rounds,
                     .openings = asked.openings.value_or(std::vector<Position>{}),
                     .boards = asked.boards,
                     .no_show = asked.no_show.value_or(protocol::default_no_show),
                     .turn_limit = asked.turn_limit,
                     .auto_break = asked.auto_break,
                     .rated = asked.rated.value_or(false),
                     .real_boards = asked.real_boards.value_or(false)};
  if (header.real_boards && header.clock == protocol::TimeControl{})
    header.clock = usual_event_clock;
  header.games = asked.games.value_or(std::max(1, 2 * static_cast<int>(header.openings.size())));
  refuse_if(check_terms(header));
  return header;
}

EntrantRecord guru_entrant(std::string_view text, const NewGames& new_games) {
  const auto entrant = parse_guru_entry(text);
  if (!entrant) refuse(wrong_field("players", entrant.error().message));
  refuse_if(new_games.check_level(level_of(entrant->id).value()));
  return *entrant;
}

}  // namespace battisi::club
