#include "server/records/sound_game.hpp"

#include "battisi/engine/text.hpp"

namespace battisi::records {
namespace {

std::optional<std::string_view> garbling_in(const GameRecord& record) {
  if (parse_game_id(record.id) != record.id) return "its id is not one";
  const auto is_garbled = [](const std::string& text) { return printable(text) != text; };
  for (const Side side : both_sides) {
    if (record.seats[side] && is_garbled(record.seats[side]->name)) return "a name is garbled";
  }
  for (const auto* label : {&record.event, &record.round, &record.board}) {
    if (*label && is_garbled(**label)) return "its event is garbled";
  }
  return std::nullopt;
}

bool result_fits(const GameRecord& record, const State& end) {
  // An abort may follow anything, since that is how the referee ends a game that fails.
  const bool is_aborted = record.result && record.result->is_aborted();
  const bool claims_board =
      record.result && record.result->reason.value_or(Reason::resigned) < Reason::resigned;
  const bool overrules_board =
      is_aborted || (record.ruling == RulingKind::organiser && !claims_board);
  return !(end.result() || claims_board) || overrules_board || record.result == end.result();
}

}  // namespace

Expected<Game> sound_game(const GameRecord& record) {
  if (const auto wrong = contradiction_in(record)) return Problem{std::string{*wrong}};
  if (const auto wrong = garbling_in(record)) return Problem{std::string{*wrong}};
  Game game{record.start, record.rules};
  for (const TimedAction& timed : record.actions) {
    if (const auto refusal = game.play(timed.action))
      return Problem{"a move is illegal: " + refusal->message};
  }
  if (!result_fits(record, game.state())) return Problem{"its result is not the board's"};
  return game;
}

}  // namespace battisi::records
