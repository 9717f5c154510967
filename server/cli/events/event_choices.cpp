#include "server/cli/events/event_choices.hpp"

#include <fmt/core.h>

#include "server/cli/events/openings_file.hpp"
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

// As the flag takes it.
std::string clock_flag_text(const protocol::TimeControl& clock) {
  const auto base = clock.base / std::chrono::seconds{1};
  return fmt::format("{}+{}", base % 60 == 0 ? std::to_string(base / 60) : fmt::format("{}s", base),
                     clock.increment / std::chrono::seconds{1});
}

std::string with_default(std::string_view help, std::string_view usual) {
  return usual.empty() ? std::string{help} : fmt::format("{} (default: {})", help, usual);
}

flags::Occurs required_unless(bool has_default) {
  return has_default ? flags::Occurs::optional : flags::Occurs::required;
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

}  // namespace

std::vector<flags::Option> event_options(EventChoices& choices) {
  using namespace protocol;
  constexpr std::int64_t longest = TimeControl::longest.count();
  return {
      {"--format", "swiss|round-robin|knockout",
       with_default("How entrants are paired", choices.format ? name_of(*choices.format) : ""),
       flags::word(choices.format), required_unless(choices.format.has_value())},
      {"--clock", "C",
       with_default("MINUTES[+SECONDS] such as 5+3, or 90s",
                    choices.clock ? clock_flag_text(*choices.clock) : ""),
       flags::parsed(choices.clock, parse_event_clock), required_unless(choices.clock.has_value())},
      {"--rounds", "N", "Of a Swiss (default: enough for one clear winner)",
       flags::number(choices.rounds, 1, max_swiss_rounds)},
      {"--games", "N",
       with_default("For each pairing, with sides alternating",
                    choices.games ? std::to_string(*choices.games) : "1, or 2 for each opening"),
       flags::number(choices.games, 1, max_games_of_pairing)},
      {"--openings", "FILE",
       with_default("A position on each line, to be played from both sides",
                    choices.openings.empty() ? "" : "built-in ones"),
       flags::text(choices.openings_file)},
      {"--boards", "N", "How many may be in play at once (default: all)",
       flags::number(choices.boards, 1, max_entrants / 2)},
      {"--rules", "R",
       with_default("Such as forced_capture,capture_target=8",
                    choices.rules ? rules_text(*choices.rules) : "the server's"),
       flags::parsed(choices.rules, parse_rules)},
      {"--no-show-ms", "N",
       with_default("The time for one's first move",
                    std::to_string(choices.no_show.value_or(default_no_show).count())),
       flags::number(choices.no_show, TimeControl::shortest_base.count(), longest)},
      {"--turn-ms", "N", "The longest that one turn may take",
       flags::number(choices.turn_limit, shortest_turn_limit.count(), longest)},
      {"--rated", "", "Its games change the players' ratings", flags::turn_on(choices.rated)},
      {"--auto", "SECONDS", "After the first round is paired, go on unattended, with this break",
       flags::number(choices.auto_break, 0, longest_break / std::chrono::seconds{1})}};
}

protocol::admin::CreateEvent request_for(const EventChoices& choices) {
  protocol::admin::CreateEvent event{.name = choices.name,
                                     .format = choices.format.value(),
                                     .clock = choices.clock.value(),
                                     .rounds = choices.rounds,
                                     .games = choices.games,
                                     .boards = choices.boards,
                                     .no_show = choices.no_show,
                                     .turn_limit = choices.turn_limit,
                                     .rated = choices.rated,
                                     .auto_break = choices.auto_break};
  check_rounds(event);
  if (choices.rules) event.rules = flags::every_choice_of(*choices.rules);
  if (choices.openings_file) {
    event.openings = read_openings(*choices.openings_file, choices.rules);
  } else if (!choices.openings.empty()) {
    event.openings = choices.openings;
  }
  return event;
}

}  // namespace battisi::cli
