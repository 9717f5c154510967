#include "server/archive/imported_game.hpp"

#include "battisi/engine/text.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/archive/dates.hpp"
#include "server/records/views.hpp"

namespace battisi::archive {

using protocol::Millis;
using protocol::TimeControl;
using records::SeatRecord;

Expected<SeatRecord> imported_seat(std::string_view name, std::string_view level) {
  constexpr std::size_t longest_level = 16;
  std::string word = lower_case(trimmed(level));
  const bool called_guru = lower_case(trimmed(name)) == lower_case(protocol::guru_name);
  if (word.empty() && !called_guru) {
    const auto checked =
        protocol::checked_name(trimmed(name).empty() ? records::unknown_name : name);
    if (!checked) return checked.error();
    return SeatRecord{.name = *checked};
  }
  // Any word will do, since another version of the server may have other levels.
  if (word.empty()) word = "unknown";
  if (word.size() > longest_level || word[0] < 'a' || word[0] > 'z' ||
      word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
    return Problem{"level must be one word of up to 16 letters, not " + excerpt(level)};
  return SeatRecord{.name = std::string{protocol::guru_name}, .guru = std::move(word)};
}

Expected<TimeControl> imported_clock(std::int64_t base_ms, std::int64_t increment_ms) {
  const TimeControl clock{Millis{base_ms}, Millis{increment_ms}};
  if (clock.base < TimeControl::shortest_base || clock.base > TimeControl::longest ||
      clock.increment < Millis{} || clock.increment > TimeControl::longest)
    return Problem{"a clock has a base of 1 s to 24 h, and an increment of up to 24 h"};
  return clock;
}

ImportedGame completed(records::GameRecord game, const Record& played, std::size_t line) {
  game.rules = played.game.state().rules();
  game.start = played.game.start();
  const std::vector<Action>& actions = played.game.actions();
  game.actions.reserve(actions.size());
  for (std::size_t index = 0; index < actions.size(); ++index) {
    const Effort effort = played.efforts.empty() ? Effort{} : played.efforts[index];
    game.actions.push_back({actions[index], effort.ms, effort.nodes});
  }
  game.seq = std::ssize(actions);
  game.status = records::Status::finished;
  if (!game.result)
    game.result = records::ending_from(
        played.result.value_or(Result{std::nullopt, Reason::aborted}), game.ruling);
  if (!game.origin) game.origin = game.id;
  // No clock that was right gave these, and their JSON would be refused if it said that one did.
  if (game.created.since_1970 == Millis{} || looks_like_seconds(game.created.since_1970))
    game.created.synchronised = false;
  if (game.finished && looks_like_seconds(game.finished->since_1970))
    game.finished->synchronised = false;
  if (game.is_dropped()) return RecordError{line, 0, "the game has no turns and no result"};
  return game;
}

}  // namespace battisi::archive
