// What players and followers are shown of events, asked and unasked.
#pragma once

#include "server/club/events/live_events.hpp"
#include "server/referee/games/live_games.hpp"

namespace battisi::club {

class EventViews {
 public:
  EventViews(referee::Sessions& sessions, referee::LiveGames& games, referee::Followers& followers,
             LiveEvents& events)
      : sessions_(sessions), games_(games), followers_(followers), events_(events) {}

  Answer<request::Events> serve(const Asker& asker, const request::Events& asked) const;
  Answer<request::Event> serve(const Asker& asker, const request::Event& asked) const;
  static Answer<request::PlanEvent> serve(const Asker& asker, const request::PlanEvent& asked);
  Answer<request::Standings> serve(const Asker& asker, const request::Standings& asked) const;
  Answer<request::Pairings> serve(const Asker& asker, const request::Pairings& asked) const;
  Answer<request::ReadyForBoard> serve(const Asker& asker,
                                       const request::ReadyForBoard& asked) const;

  void tell_followers(const LiveEvent& event) const;
  // Each who is connected, and whose entry has changed.
  void tell_entrants(LiveEvent& event) const;
  protocol::Entry entry_of(const LiveEvent& event, PlayerId player) const;
  // What a game's record does not say of its place in a knockout.
  void add_stage(const records::GameRecord& game, protocol::EventBoard& board) const;

  // The Guru always is.
  bool is_connected(const records::EntrantId& entrant) const;
  bool is_ready(const LiveEvent& event, const records::PairingRecord& game, Side side) const;
  // Those of its players who are at a game of another event.
  std::vector<Side> busy_sides(const LiveEvent& event, const records::PairingRecord& game) const;

 private:
  // Where an entrant is in the latest rounds.
  struct Whereabouts {
    const records::PairingRecord* next_game = nullptr;
    bool has_opponent = false;  // In the latest round.
    bool is_knocked_out = true;
  };
  using Register = std::map<records::EntrantId, Whereabouts>;

  protocol::EventState state_of(const LiveEvent& event) const;
  protocol::Pairing shown(const LiveEvent& event, const records::PairingRecord& game) const;
  static Register register_of(const records::EventRecord& record);
  protocol::Entry entry_of(const LiveEvent& event, const records::EntrantId& id,
                           const Register& everyone) const;

  referee::Sessions& sessions_;
  referee::LiveGames& games_;
  referee::Followers& followers_;
  LiveEvents& events_;
};

}  // namespace battisi::club
