// What holds for the whole club: who has the role, the key to it, the door and the PIN. Each `act`
// is the body of an errand, and ends it.
#pragma once

#include "server/club/deed.hpp"
#include "server/club/directory.hpp"

namespace battisi::club {

class House {
 public:
  House(Parts& referee, Errands& errands, Directory& directory, Ratings& ratings,
        ClubSettings settings)
      : referee_(referee),
        errands_(errands),
        directory_(directory),
        ratings_(ratings),
        settings_(std::move(settings)) {}

  bool is_door_open() const { return settings_.is_door_open; }

  // Answers the session in the end.
  void organise(Session& session, const request::Organise& asked);

  void act(Deed deed, const admin::Grant& grant);
  void act(Deed deed, const admin::Revoke& revoke);
  void act(const Deed& deed, const admin::Key& key);
  void act(Deed deed, const admin::Door& door);
  void act(const Deed& deed, const admin::Pin& pin);
  void act(Deed deed, const admin::Announce& announce);
  void act(Deed deed, const admin::Season& season);

 private:
  void set_role(Deed deed, const PlayerRecord& player, bool is_organiser);
  protocol::DoorState door_state() const;

  Parts& referee_;
  Errands& errands_;
  Directory& directory_;
  Ratings& ratings_;
  ClubSettings settings_;
};

}  // namespace battisi::club
