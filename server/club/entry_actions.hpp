// Making an event, and entering and leaving one: by an organiser, or by the players themselves.
#pragma once

#include "server/club/entries.hpp"
#include "server/club/event_errands.hpp"

namespace battisi::club {

class EntryActions {
 public:
  EntryActions(Parts& referee, Errands& errands, EventErrands& steps, LiveEvents& events,
               EventViews& views)
      : referee_(referee), errands_(errands), steps_(steps), events_(events), views_(views) {}

  // Each answers the session in the end.
  void serve(Session& session, const request::EnterEvent& asked);
  void serve(Session& session, const request::LeaveEvent& asked);

  // Each is the body of an errand, and ends it.
  void act(Deed deed, const admin::CreateEvent& create);
  void act(Deed deed, const admin::EnterPlayers& enter);
  void act(Deed deed, const admin::RemoveEntrant& remove);

 private:
  using Decide = std::function<EventChanged(const EventRecord&, const PlayerRecord&)>;
  using WithEntrants = std::function<void(const std::vector<EntrantRecord>&)>;

  void serve_own(const Session& session, const std::string& event, Decide decide);
  void find_entrants(std::vector<std::string> wanted, std::vector<EntrantRecord> found,
                     WithEntrants then);
  void remove(const Deed& deed, const EventPointer& event, const EntrantRecord& entrant);

  Parts& referee_;
  Errands& errands_;
  EventErrands& steps_;
  LiveEvents& events_;
  EventViews& views_;
};

}  // namespace battisi::club
