// What players and followers are shown of events, asked and unasked.
#pragma once

#include "server/club/live_events.hpp"

namespace battisi::club {

class EventViews {
 public:
  EventViews(Parts& referee, LiveEvents& events) : referee_(referee), events_(events) {}

  // Each answers the session in the end.
  void serve(Session& session, const request::Events& asked);
  void serve(Session& session, const request::Event& asked);
  void serve(Session& session, const request::Standings& asked);
  void serve(Session& session, const request::Pairings& asked);
  void serve(Session& session, const request::ReadyForBoard& asked);

  // The followers, and each entrant who is connected and whose entry has changed.
  void tell(LiveEvent& event);
  protocol::Entry entry_of(const LiveEvent& event, PlayerId player);

  // The Guru always is.
  bool is_connected(const EntrantId& entrant) const;
  bool is_ready(const LiveEvent& event, const PairingRecord& game, Side side);

 private:
  // Where an entrant is in the latest rounds.
  struct Whereabouts {
    const PairingRecord* next_game = nullptr;
    bool has_opponent = false;  // In the latest round.
    bool is_knocked_out = true;
  };
  using Register = std::map<EntrantId, Whereabouts>;

  void with_event(const Session& session, const std::string& id_or_name,
                  std::function<void(Session&, LiveEvent&)> then);
  protocol::EventState state_of(const LiveEvent& event) const;
  protocol::Pairing shown(const LiveEvent& event, const PairingRecord& game);
  static Register register_of(const EventRecord& record);
  protocol::Entry entry_of(const LiveEvent& event, const EntrantId& id, const Register& everyone);

  Parts& referee_;
  LiveEvents& events_;
};

}  // namespace battisi::club
