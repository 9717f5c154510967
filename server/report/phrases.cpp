#include "server/report/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/record.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::report {

using namespace protocol;

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string person_text(std::string_view name) {
  const bool looks_like_guru =
      lower_case(name).find("guru") != std::string::npos && name.find('(') != name.npos;
  return looks_like_guru ? in_quotes(name) : printable(name);
}

std::string player_text(const Player& player) {
  return fmt::format("{} ({})", person_text(player.name), printable(player.id));
}

std::string time_text(Millis time) {
  const long long seconds =
      std::chrono::ceil<std::chrono::seconds>(std::max(time, Millis{0})).count();
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string terms_text(const Rules& rules, const std::optional<TimeControl>& clock, bool patient,
                       const GameKind& kind) {
  std::string text = rules == Rules{} ? "standard rules" : rules_text(rules);
  if (patient) text += ", patient";
  if (kind.strict) text += ", strict";
  if (kind.rated) text += ", rated";
  if (kind.turn_limit)
    text += ", " + seconds_text(static_cast<std::uint32_t>(kind.turn_limit->count())) + " s a turn";
  if (clock) {
    text += fmt::format(", clock {}+{}", time_text(clock->base),
                        seconds_text(static_cast<std::uint32_t>(clock->increment.count())));
  } else {
    text += ", no clock";
  }
  return kind.event ? text + ", in " + event_board_text(*kind.event) : text;
}

std::string round_words(int round, std::optional<int> round_of) {
  if (!round_of) return fmt::format("round {}", round);
  if (*round_of > 8) return fmt::format("round of {}", *round_of);
  return round_of == 2 ? "final" : (round_of == 4 ? "semi-finals" : "quarter-finals");
}

std::string event_board_text(const EventBoard& board) {
  return printable(board.name) + ", " + board_words(board);
}

std::string terms_text(const GameState& state) {
  const auto control = state.clock ? std::optional{state.clock->control} : std::nullopt;
  return terms_text(state.rules, control, state.patient.has_value(), state.kind);
}

std::string terms_text(const Challenged& challenge) {
  return terms_text(challenge.rules, challenge.clock, challenge.patient.has_value(),
                    challenge.kind) +
         (challenge.start ? ", a set position" : "");
}

}  // namespace battisi::report
