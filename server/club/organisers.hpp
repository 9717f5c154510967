// The one way in for every organiser's request, from the wire and from the operator alike.
#pragma once

#include "server/club/entry_actions.hpp"
#include "server/club/house.hpp"
#include "server/club/player_actions.hpp"
#include "server/club/round_actions.hpp"

namespace battisi::club {

class Organisers {
 public:
  // Each request that changes something is an `act` of one of these.
  struct Actions {
    House& house;
    PlayerActions& players;
    GameActions& games;
    EntryActions& entries;
    RoundActions& rounds;
  };

  Organisers(Parts& referee, Errands& errands, Directory& directory, Actions actions)
      : referee_(referee), errands_(errands), directory_(directory), actions_(actions) {}

  // Answers the session in the end.
  void serve(Session& session, const protocol::AnyAdminRequest& request);

 private:
  void carry_out(std::optional<NamedPlayer> by, const protocol::AnyAdminRequest& request);
  void show(const admin::Players& players);
  void show(const admin::Games& games);
  void show(const admin::Log& log);

  Parts& referee_;
  Errands& errands_;
  Directory& directory_;
  Actions actions_;
};

}  // namespace battisi::club
