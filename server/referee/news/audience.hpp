// Telling players, watchers, followers and the operator what became of a match.
#pragma once

#include "server/referee/match/match.hpp"
#include "server/referee/sessions/sessions.hpp"

namespace battisi::referee {

class Audience {
 public:
  Audience(Context& context, Sessions& sessions, Watchers& watchers, Followers& followers)
      : context_(context), sessions_(sessions), watchers_(watchers), followers_(followers) {}

  protocol::GameState state_for(const Match& match, const Session& session) const;

  // The state to each player but `except`, and then to the watchers.
  void broadcast(const Match& match, std::optional<ConnectionId> except = {});
  // The same, with the sender's copy as its reply.
  void answer_and_broadcast(const Match& match, Session* sender);

  // The match is new, or its status changed.
  void announce(const Match& match, std::optional<Status> before);
  void tell_lobby(const Match& match);
  // Whoever its free seat is kept for.
  void tell_challenged(const Match& match);

 private:
  std::shared_ptr<const SharedState> shared_state_of(const Match& match);
  void tell_all(const Match& match, const std::shared_ptr<const SharedState>& shared,
                std::optional<ConnectionId> except);

  Context& context_;
  Sessions& sessions_;
  Watchers& watchers_;
  Followers& followers_;
  std::shared_ptr<SharedState> latest_;
};

}  // namespace battisi::referee
