// The flags for the terms of a new game, which `play` and `admin pair` share.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "battisi/engine/notation.hpp"
#include "server/flags/clock.hpp"
#include "server/flags/command.hpp"

namespace battisi::flags {

// Every option is spelt out, because the notation is relative to the standard rules and a request
// is relative to the server's. But `stall` is left to the server unless the text names it.
inline Expected<protocol::RuleChoices> parse_rule_choices(std::string_view text) {
  const auto rules = parse_rules(text);
  if (!rules) return rules.error();
  const bool names_stall = lower_case(text).find("stall") != std::string::npos;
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

// `game` is the request that they fill.
template <class Request>
std::vector<Option> with_terms_options(Request& game, std::vector<Option> options) {
  // Only a rated game leaves `stall` to the server, and the two flags may come in either order.
  const auto typed = std::make_shared<std::optional<protocol::RuleChoices>>();
  const auto deciding_rules = [&game, typed](Setter set) -> Setter {
    return [&game, typed, set = std::move(set)](std::string_view text) {
      auto problem = set(text);
      game.rules = *typed;
      if (game.rules && !game.rules->stall && !game.rated.value_or(false))
        game.rules->stall = Rules{}.stall;
      return problem;
    };
  };
  options.insert(
      options.end(),
      {{"--rules", "R", "Such as forced_capture,capture_target=8",
        deciding_rules(parsed(*typed, parse_rule_choices))},
       {"--clock", "C", "MINUTES[+SECONDS] such as 5+3, or 90s, or none",
        parsed(game.clock, parse_clock)},
       {"--patient", "", "Let absence alone end no timed game, as suits phones that sleep",
        turn_on(game.patient)},
       {"--strict", "", "With a clock: no hint, takeback, pause, claim or abort",
        turn_on(game.strict)},
       {"--rated", "", "Strict, and it changes both players' ratings",
        deciding_rules(turn_on(game.rated))},
       no_show_option(game.no_show),
       turn_limit_option(game.turn_limit),
       {"--nodes", "N", "The Guru searches this many nodes a turn, however long that takes",
        number(game.nodes, 1, protocol::max_guru_nodes)}});
  return options;
}

}  // namespace battisi::flags
