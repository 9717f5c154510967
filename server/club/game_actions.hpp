// What organisers do to games. Each is the body of an errand, and ends it.
#pragma once

#include "server/club/event_errands.hpp"
#include "server/club/results.hpp"
#include "server/club/verdicts.hpp"

namespace battisi::club {

class GameActions {
 public:
  GameActions(Parts& referee, Errands& errands, EventErrands& event_steps, Director& director,
              Ratings& ratings, Results& results)
      : referee_(referee),
        errands_(errands),
        event_steps_(event_steps),
        director_(director),
        ratings_(ratings),
        results_(results) {}

  void act(Deed deed, const admin::Pair& pair);
  void act(Deed deed, const admin::SetResult& set);
  void act(Deed deed, const admin::Pause& pause);
  void act(Deed deed, const admin::Resume& resume);
  void act(Deed deed, const admin::Time& time);

  // Whether its event allows that is the caller's to check.
  void set_result(Deed deed, const std::string& game_id, protocol::Verdict verdict);

 private:
  using Decide = std::function<Revised(const Match&)>;

  void find_occupant(const std::string& who, std::function<void(Occupant)> then);
  void start(Deed deed, const GameDescription& description);
  void find_game(const std::string& game_id, const std::function<void(LiveGame&)>& then);
  void revise(Deed deed, const std::string& game_id, Decide decide);
  void save(Deed deed, LiveGame& held, GameRecord record);
  void report_once_scored(const Deed& deed, const GameRecord& record, bool is_correction);
  void report(const Deed& deed, const GameRecord& record);

  Parts& referee_;
  Errands& errands_;
  EventErrands& event_steps_;
  Director& director_;
  Ratings& ratings_;
  Results& results_;
};

}  // namespace battisi::club
