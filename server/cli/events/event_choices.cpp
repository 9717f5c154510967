#include "server/cli/events/event_choices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ai/openings_file.hpp"
#include "server/flags/game_terms.hpp"

namespace battisi::cli {
namespace {

Expected<protocol::TimeControl> parse_event_clock(std::string_view text) {
  if (const auto choice = flags::parse_clock(text)) {
    if (const auto* clock = std::get_if<protocol::TimeControl>(&*choice)) return *clock;
    return Problem{"an event needs a clock, so that its rounds end"};
  }
  return Problem{"expected MINUTES[+SECONDS] from 1s to 24h, such as 5+3 or 90s, not " +
                 excerpt(text)};
}

void check_rounds(const protocol::admin::CreateEvent& event) {
  if (!event.rounds) return;
  if (event.format != protocol::EventFormat::swiss)
    throw flags::UsageError{"--rounds is for a Swiss; in other formats the entrants decide it"};
  if (*event.rounds * event.games.value_or(1) > protocol::max_swiss_games) {
    throw flags::UsageError{
        fmt::format("--rounds times --games may be {} at most", protocol::max_swiss_games)};
  }
}

// Without a number of games each is played twice in every round, and a Swiss has room for so many.
int most_openings_of(const protocol::admin::CreateEvent& event) {
  const int games = protocol::max_swiss_games / event.rounds.value_or(1);
  return event.games ? protocol::max_openings : std::min(protocol::max_openings, games / 2);
}

}  // namespace

std::vector<flags::Option> event_options(EventChoices& choices) {
  using namespace protocol;
  using std::chrono::seconds;
  admin::CreateEvent& event = choices.event;
  return {
      {"--format", "swiss|round-robin|knockout", "How entrants are paired",
       flags::word(event.format), flags::Occurs::required},
      {"--clock", "C", "MINUTES[+SECONDS] such as 5+3, or 90s",
       flags::parsed(event.clock, parse_event_clock), flags::Occurs::required},
      {"--rounds", "N", "Of a Swiss (default: enough for one clear winner)",
       flags::number(event.rounds, 1, max_swiss_rounds)},
      {"--games", "N",
       "For each pairing, with sides alternating (default: 1, or 2 for each opening)",
       flags::number(event.games, 1, max_games_of_pairing)},
      {"--openings", "FILE", "A position or turns on each line, to be played from both sides",
       flags::text(choices.openings_file)},
      {"--boards", "N", "How many may be in play at once (default: all)",
       flags::number(event.boards, 1, max_entrants / 2)},
      {"--rules", "R",
       "Such as forced_capture,capture_target=8 (default: the server's, with stall=count)",
       flags::parsed(event.rules, flags::parse_rule_choices)},
      flags::no_show_option(event.no_show),
      flags::turn_limit_option(event.turn_limit),
      {"--rated", "", "Its games change the players' ratings", flags::turn_on(event.rated)},
      {"--auto", "SECONDS", "After the first round is paired, go on unattended, with this break",
       flags::number_as<seconds>(event.auto_break, 0, longest_break / seconds{1})}};
}

protocol::admin::CreateEvent request_for(const EventChoices& choices) {
  protocol::admin::CreateEvent event = choices.event;
  check_rounds(event);
  const auto rules = event.rules ? std::optional{event.rules->applied_to({})} : std::nullopt;
  if (choices.openings_file)
    event.openings = ai::read_openings(*choices.openings_file, rules, most_openings_of(event));
  return event;
}

}  // namespace battisi::cli
