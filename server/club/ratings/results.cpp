#include "server/club/ratings/results.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

bool have_both_moved(const GameRecord& record) {
  State state{record.start, record.rules};
  for (const TimedAction& timed : record.actions) {
    if (state.turn() != record.start.turn) return true;
    const auto next = state.after(timed.action);
    if (!next) break;
    state = *next;
  }
  return false;
}

}  // namespace

void Results::add_writes(const GameRecord& record, Kind kind, std::vector<Write>& writes) {
  if (record.event_id)
    writes.emplace_back(EventGameResult{*record.event_id, record.id, outcome_of(record)});
  const auto red = record.player_at(Side::red);
  const auto blue = record.player_at(Side::blue);
  if (record.rated && red && blue && have_both_moved(record))
    writes.emplace_back(
        ratings_.entry_for(record.id, {*red, *blue}, score_of(*record.result), kind));
}

}  // namespace battisi::club
