// `players`: who the server knows and who is here, and telling those who follow of each change.
#pragma once

#include "server/club/ratings.hpp"

namespace battisi::club {

class Directory {
 public:
  Directory(Parts& referee, const Ratings& ratings) : referee_(referee), ratings_(ratings) {}

  // Each answers the session in the end.
  void list(Session& session, const request::Players& asked);
  void list_for_organiser(Session& session, const admin::Players& asked);

  void tell_followers(const PlayerRecord& player);
  void tell_followers(PlayerId player);

 private:
  void answer(Session& session, PeopleQuery query, bool only_online, bool is_for_organiser);
  protocol::Person person_of(const PlayerRecord& player, bool is_for_organiser);
  protocol::PlayersPage page_of(const std::vector<PlayerRecord>& players, bool is_for_organiser);

  Parts& referee_;
  const Ratings& ratings_;
};

}  // namespace battisi::club
