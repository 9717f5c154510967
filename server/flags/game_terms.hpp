// The flags for the terms of a new game, which `play` and `admin pair` share.
#pragma once

#include <string>
#include <vector>

#include "battisi/engine/notation.hpp"
#include "server/flags/clock.hpp"
#include "server/flags/command.hpp"

namespace battisi::flags {

// Every option is spelt out, because the notation is relative to the standard rules and a request
// is relative to the server's. But `stall` is left unset unless the text names it.
inline Expected<protocol::RuleChoices> parse_rule_choices(std::string_view text) {
  const auto rules = parse_rules(text);
  if (!rules) return rules.error();
  // The last word on an option counts, so only a text that names it is deaf to an earlier one.
  const bool names_stall = parse_rules("stall=count," + std::string{text})->stall == rules->stall;
  return protocol::RuleChoices{
      rules->forced_capture, rules->forced_chain,
      rules->first,          rules->capture_target,
      rules->draw_turns,     names_stall ? std::optional{rules->stall} : std::nullopt};
}

inline Option no_show_option(std::optional<protocol::Millis>& time) {
  using protocol::TimeControl;
  return {"--no-show-ms", "N", "The time for one's first move in a strict game (default: 120000)",
          number(time, TimeControl::shortest_base.count(), TimeControl::longest.count())};
}

inline Option turn_limit_option(std::optional<protocol::Millis>& time) {
  return {
      "--turn-ms", "N", "The longest that one turn may take",
      number(time, protocol::shortest_turn_limit.count(), protocol::TimeControl::longest.count())};
}

// `game` is the request that they fill. Send it through `with_stall_settled`.
template <class Request>
std::vector<Option> with_terms_options(Request& game, std::vector<Option> options) {
  options.insert(
      options.end(),
      {{"--rules", "R", "Such as forced_capture,capture_target=8",
        parsed(game.rules, parse_rule_choices)},
       {"--clock", "C", "MINUTES[+SECONDS] such as 5+3, or 90s, or none",
        parsed(game.clock, parse_clock)},
       {"--patient", "", "Let absence alone end no timed game, as suits phones that sleep",
        turn_on(game.patient)},
       {"--strict", "", "With a clock: no hint, takeback, pause, claim or abort",
        turn_on(game.strict)},
       {"--rated", "", "Strict, and it changes both players' ratings", turn_on(game.rated)},
       no_show_option(game.no_show),
       turn_limit_option(game.turn_limit),
       {"--nodes", "N", "The Guru searches this many nodes a turn, however long that takes",
        number(game.nodes, 1, protocol::max_guru_nodes)}});
  return options;
}

// Of games with --rules, only a rated one leaves `stall` to the server.
template <class Request>
Request with_stall_settled(Request game) {
  if (game.rules && !game.rules->stall && !game.rated.value_or(false))
    game.rules->stall = Rules{}.stall;
  return game;
}

}  // namespace battisi::flags
