#include "server/records/text_record.hpp"

#include <fmt/core.h>

#include "battisi/engine/notation.hpp"
#include "server/records/calendar.hpp"
#include "server/records/game_details.hpp"
#include "server/records/overloaded.hpp"
#include "server/records/views.hpp"

namespace battisi::records {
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

void add_details(const GameRecord& record, std::vector<Tag>& tags) {
  static const GameRecord usual;
  const Overloaded text_of{[](std::monostate /*none*/) { return std::string{}; },
                           [](const auto& value) { return fmt::format("{}", value); }};
  const auto add = [&](const Detail& detail, const auto& member, const auto& usual_member) {
    if (member == usual_member || (detail.is_secret_in_play && !record.result)) return;
    tags.push_back({std::string{detail.tag}, std::visit(text_of, detail_value(member))});
  };
  for_each_detail(add, record, usual);
}

}  // namespace

Record text_record(const GameRecord& record, Game game) {
  const auto name = [&](Side side) {
    return record.seats[side] ? record.seats[side]->name : std::string{unknown_name};
  };
  constexpr std::size_t usual_tags = 16;
  Record text{{}, std::move(game), public_result(record)};
  text.tags.reserve(usual_tags);
  text.tags.push_back({"Red", name(Side::red)});
  text.tags.push_back({"Blue", name(Side::blue)});
  if (record.seats_guru(Side::red)) text.tags.push_back({"RedLevel", *record.seats.red->guru});
  if (record.seats_guru(Side::blue)) text.tags.push_back({"BlueLevel", *record.seats.blue->guru});
  add_times(record, text.tags);
  text.tags.push_back({"Game", record.id});
  text.tags.push_back({"Origin", record.first_id().empty() ? "?" : record.first_id()});
  add_details(record, text.tags);
  // Readers check Result against the board.
  if (const auto& board = text.game.state().result();
      board && board != text.result && record.ruling == RulingKind::organiser) {
    text.tags.push_back({"RuledResult", std::string{score_text(text.result)}});
    text.result = board;
  }
  text.efforts.reserve(record.actions.size());
  for (const TimedAction& timed : record.actions) text.efforts.push_back({timed.ms, timed.nodes});
  return text;
}

}  // namespace battisi::records
