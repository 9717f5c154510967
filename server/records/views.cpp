#include "server/records/views.hpp"

#include <limits>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/records/appearance.hpp"

namespace battisi::records {

Result public_result(const Ending& ending) {
  return {ending.winner, ending.reason.value_or(ending.winner ? Reason::resigned : Reason::agreed)};
}

std::optional<Result> public_result(const GameRecord& record) {
  return record.result ? std::optional{public_result(*record.result)} : std::nullopt;
}

Ending ending_from(const Result& result, std::optional<RulingKind> ruling) {
  Ending ruled = result;
  ruled.reason.reset();
  return ruling == RulingKind::organiser && public_result(ruled) == result ? ruled : result;
}

std::optional<protocol::Pause> public_pause(std::optional<PauseKind> pause) {
  if (!pause) return std::nullopt;
  return from_name<protocol::Pause>(name_of(*pause)).value_or(protocol::Pause::agreed);
}

SeatLooks looks_of_seats(const GameRecord& record) {
  SeatLooks looks;
  for (const Side side : both_sides) {
    if (record.player_at(side)) looks[side] = looks_of(record.seats[side]->name);
  }
  return looks;
}

protocol::Seats public_seats(const GameRecord& record) {
  protocol::Seats seats;
  for (const Side side : both_sides) {
    const auto& seat = record.seats[side];
    if (!seat) continue;
    seats[side] = {.name = seat->name, .guru = seat->guru, .connected = seat->guru.has_value()};
    if (seat->player) seats[side]->id = player_id_text(*seat->player);
    if (seat->guru) seats[side]->id = protocol::guru_id;
    if (seat->guru) seats[side]->nodes = record.guru.nodes[side];
    seats[side]->bot = if_true(record.bots[side]);
  }
  return seats;
}

protocol::GameKind kind_of(const GameRecord& record) {
  protocol::GameKind kind{if_true(record.strict),     record.no_show,
                          record.turn_limit,          record.ruling,
                          if_true(record.own_ruling), if_true(record.rated)};
  if (!record.event_id) return kind;
  const auto number_in = [](const std::optional<std::string>& label) {
    return static_cast<int>(
        parse_integer(label.value_or(""), 1, std::numeric_limits<int>::max()).value_or(1));
  };
  kind.event = {event_id_text(*record.event_id), record.event.value_or(""), number_in(record.round),
                number_in(record.board)};
  return kind;
}

protocol::Listing listing_of(const GameRecord& record, int ply) {
  return {.game = record.id,
          .status = record.status,
          .players = public_seats(record),
          .rules = record.rules,
          .clock = record.clock,
          .ply = ply,
          .result = public_result(record),
          .created = record.created.since_1970,
          .patient = if_true(record.patient),
          .kind = kind_of(record),
          .start = record.has_set_position() ? std::optional{record.start} : std::nullopt,
          .listed = record.listed ? std::nullopt : std::optional{false}};
}

}  // namespace battisi::records
