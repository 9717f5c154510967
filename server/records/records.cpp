#include "server/records/records.hpp"

#include <limits>
#include <stdexcept>

#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"
#include "server/records/sound_game.hpp"

namespace battisi::records {

std::string player_id_text(PlayerId id) { return std::string{"p"}.append(std::to_string(id)); }

std::optional<PlayerId> parse_player_id(std::string_view text) {
  if (!text.starts_with('p')) return std::nullopt;
  return parse_integer(text.substr(1), 1, std::numeric_limits<PlayerId>::max());
}

std::string event_id_text(EventId id) {
  return std::string{"e"}.append(std::to_string(number_of(id)));
}

std::optional<EventId> parse_event_id(std::string_view text) {
  if (!text.starts_with('e')) return std::nullopt;
  const auto number = parse_integer(text.substr(1), 1, std::numeric_limits<std::int64_t>::max());
  return number ? std::optional{EventId{*number}} : std::nullopt;
}

protocol::Player public_player(const NamedPlayer& player) {
  return {player_id_text(player.id), player.name, looks_of(player.name)};
}

Ending::Ending(protocol::Verdict organisers) {
  if (organisers == protocol::Verdict::red) winner = Side::red;
  if (organisers == protocol::Verdict::blue) winner = Side::blue;
  if (organisers == protocol::Verdict::abort) reason = Reason::aborted;
}

std::optional<std::string_view> contradiction_in(const GameRecord& record) {
  if (record.result.has_value() != (record.status == Status::finished))
    return "its result does not fit its status";
  if (record.pause.has_value() != (record.status == Status::paused) ||
      record.pause == PauseKind::storage)
    return "its pause does not fit its status";
  const protocol::TimeControl clock = record.clock.value_or(protocol::TimeControl{});
  if (!are_sound({clock.base, clock.increment, record.spent, record.added_time.red,
                  record.added_time.blue, record.guru.pace, record.guru.think.value_or(Millis{}),
                  record.no_show.value_or(Millis{}), record.turn_limit.value_or(Millis{})}))
    return "its times are out of range";
  if (record.seq < 0 || record.seq > std::numeric_limits<std::int32_t>::max())
    return "its seq is out of range";
  if (record.result) return std::nullopt;
  if (record.strict && !(record.clock && record.no_show)) return "it is strict without its times";
  const auto is_taken = [&](Side side) {
    return record.player_at(side).has_value() != record.seats_guru(side);
  };
  const auto waits_alone = [&](Side side) {
    return record.player_at(side) && is_taken(side) && !record.seats[other(side)] &&
           record.actions.empty();
  };
  const bool fits = record.status == Status::waiting
                        ? waits_alone(Side::red) || waits_alone(Side::blue)
                        : is_taken(Side::red) && is_taken(Side::blue);
  if (!fits) return "its seats do not fit its status";
  return std::nullopt;
}

std::optional<std::string> damage_of(const GameRecord& record) {
  const auto game = sound_game(record);
  return game ? std::nullopt : std::optional{game.error().message};
}

Game replay(const GameRecord& record) {
  Game game{record.start, record.rules};
  for (const TimedAction& timed : record.actions) {
    if (const auto refusal = game.play(timed.action)) {
      throw std::runtime_error{"game " + record.id + " is damaged: " + refusal->message};
    }
  }
  return game;
}

std::vector<protocol::TimedTurn> timed_turns(const GameRecord& record, const Game& game) {
  std::vector<protocol::TimedTurn> turns;
  for (PlayedTurn& played : game.turns()) {
    Millis time{};
    for (const TimedAction& timed :
         std::span{record.actions}.subspan(played.first_action, played.actions)) {
      time += Millis{timed.ms};
    }
    turns.push_back({std::move(played.turn), time});
  }
  return turns;
}

}  // namespace battisi::records
