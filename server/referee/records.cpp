#include "server/referee/records.hpp"

#include <limits>
#include <stdexcept>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/referee/calendar.hpp"

namespace battisi::referee {
namespace {

void add_times(const GameRecord& record, std::vector<Tag>& tags) {
  const Millis created = record.created.since_1970;
  const bool dated = created != Millis{};
  tags.push_back({"Date", dated ? date_text(created, '.') : "????.??.??"});
  if (created % std::chrono::days{1} != Millis{}) tags.push_back({"Time", time_text(created)});
  if (record.finished) {
    const Millis finished = record.finished->since_1970;
    tags.push_back({"Finished", date_text(finished, '.') + " " + time_text(finished)});
  }
  std::string doubtful = dated && !record.created.synchronised ? "Date" : "";
  if (record.finished && !record.finished->synchronised)
    doubtful += doubtful.empty() ? "Finished" : " Finished";
  if (!doubtful.empty()) tags.push_back({"Unsynchronised", doubtful});
  if (!record.clock) return;
  const auto seconds = [](Millis time) {
    return seconds_text(static_cast<std::uint32_t>(time.count()));
  };
  tags.push_back(
      {"TimeControl", seconds(record.clock->base) + "+" + seconds(record.clock->increment)});
}

// Each only where it differs from what a reader assumes.
void add_details(const GameRecord& record, std::vector<Tag>& tags) {
  const auto add = [&](const char* name, std::int64_t value, std::int64_t usual = 0) {
    if (value != usual) tags.push_back({name, std::to_string(value)});
  };
  add("SpentMs", record.spent.count());
  add("Hints", record.hints);
  add("Takebacks", record.takebacks);
  add("GuruVersion", record.guru.version);
  if (record.result) add("Seed", record.guru.seed);  // It would foretell the Guru's turns.
  if (record.guru.think) add("ThinkMs", record.guru.think->count(), -1);
  add("PaceMs", record.guru.pace.count(), protocol::default_pace.count());
  if (!record.listed) tags.push_back({"Listed", "false"});
  if (record.rematch) tags.push_back({"Rematch", *record.rematch});
}

}  // namespace

std::string player_id_text(PlayerId id) { return std::string{"p"}.append(std::to_string(id)); }

std::optional<PlayerId> parse_player_id(std::string_view text) {
  if (!text.starts_with('p')) return std::nullopt;
  return parse_integer(text.substr(1), 1, std::numeric_limits<PlayerId>::max());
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

Record text_record(const GameRecord& record, Game game) {
  const auto name = [&](Side side) {
    return record.seats[side] ? record.seats[side]->name : std::string{unknown_name};
  };
  Record text{
      {{"Red", name(Side::red)}, {"Blue", name(Side::blue)}}, std::move(game), record.result};
  if (record.seats_guru(Side::red)) text.tags.push_back({"RedLevel", *record.seats.red->guru});
  if (record.seats_guru(Side::blue)) text.tags.push_back({"BlueLevel", *record.seats.blue->guru});
  add_times(record, text.tags);
  text.tags.push_back({"Game", record.id});
  text.tags.push_back({"Origin", record.first_id().empty() ? "?" : record.first_id()});
  add_details(record, text.tags);
  text.efforts.reserve(record.actions.size());
  for (const TimedAction& timed : record.actions) text.efforts.push_back({timed.ms, timed.nodes});
  return text;
}

protocol::Seats public_seats(const GameRecord& record) {
  protocol::Seats seats;
  for (const Side side : both_sides) {
    const auto& seat = record.seats[side];
    if (!seat) continue;
    seats[side] = {.name = seat->name, .guru = seat->guru, .connected = seat->guru.has_value()};
    if (seat->player) seats[side]->id = player_id_text(*seat->player);
    if (seat->guru) seats[side]->id = protocol::guru_id;
  }
  return seats;
}

protocol::Listing listing_of(const GameRecord& record, int ply) {
  return {record.id,    record.status, public_seats(record), record.rules,
          record.clock, ply,           record.result,        record.created.since_1970};
}

}  // namespace battisi::referee
