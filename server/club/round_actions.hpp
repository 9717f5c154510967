// What organisers do to an event's rounds and boards. Each is the body of an errand, and ends it.
#pragma once

#include "server/club/game_actions.hpp"

namespace battisi::club {

class RoundActions {
 public:
  RoundActions(Parts& referee, Errands& errands, EventErrands& steps, Director& director,
               Ratings& ratings, GameActions& games)
      : referee_(referee),
        errands_(errands),
        steps_(steps),
        director_(director),
        ratings_(ratings),
        games_(games) {}

  void act(const Deed& deed, const admin::NextRound& next);
  void act(const Deed& deed, const admin::StartBoards& start);
  void act(const Deed& deed, const admin::ScoreBoard& score);
  void act(const Deed& deed, const admin::EndEvent& end);
  void act(const Deed& deed, const admin::PauseEvent& pause);
  void act(const Deed& deed, const admin::ResumeEvent& resume);

 private:
  using WithEvent = std::function<void(Deed, const EventPointer&)>;
  // Nothing for a game that is to stay as it is.
  using Revise = std::function<std::optional<Revised>(const Match&)>;

  void find_unfinished(const Deed& deed, const std::string& id_or_name, WithEvent then);
  void revise_games(const std::vector<Board>& boards, Revise revise, std::vector<Write> also,
                    std::function<void()> then);
  void set_paused(const Deed& deed, const std::string& id_or_name, bool is_paused, Revise revise);
  void score(Deed deed, const EventPointer& event, const PairingRecord& game,
             protocol::Verdict verdict);
  void score_without_game(const Deed& deed, const EventPointer& event, PairingRecord game,
                          protocol::Verdict verdict);

  Parts& referee_;
  Errands& errands_;
  EventErrands& steps_;
  Director& director_;
  Ratings& ratings_;
  GameActions& games_;
};

}  // namespace battisi::club
