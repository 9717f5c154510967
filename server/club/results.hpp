// What the end of a game, or its correction, writes for the ledger and for its event.
#pragma once

#include "server/club/ratings.hpp"

namespace battisi::club {

class Results final : public GameObserver {
 public:
  explicit Results(Ratings& ratings) : ratings_(ratings) {}

  void game_ending(const GameRecord& record, std::vector<Write>& writes) override {
    add_writes(record, RatedResult::Kind::first, writes);
  }
  void game_ended(const GameRecord& /*record*/) override {}

  void correcting(const GameRecord& record, std::vector<Write>& writes) {
    add_writes(record, RatedResult::Kind::correction, writes);
  }

 private:
  static bool have_both_moved(const GameRecord& record) {
    State state{record.start, record.rules};
    for (const TimedAction& timed : record.actions) {
      if (state.turn() != record.start.turn) return true;
      const auto next = state.after(timed.action);
      if (!next) break;
      state = *next;
    }
    return false;
  }

  void add_writes(const GameRecord& record, RatedResult::Kind kind, std::vector<Write>& writes) {
    if (record.event_id)
      writes.emplace_back(EventGameResult{*record.event_id, record.id, outcome_of(record)});
    const auto red = record.player_at(Side::red);
    const auto blue = record.player_at(Side::blue);
    if (record.rated && red && blue && have_both_moved(record))
      writes.emplace_back(
          ratings_.entry_for(record.id, {*red, *blue}, score_of(*record.result), kind));
  }

  Ratings& ratings_;
};

}  // namespace battisi::club
