// `players`: who the server knows and who is here, and telling those who follow of each change.
#pragma once

#include "server/club/asker.hpp"
#include "server/club/ratings/ratings.hpp"
#include "server/referee/games/live_games.hpp"

namespace battisi::club {

struct Directory {
  Answer<request::Players> serve(const Asker& asker, const request::Players& asked) const;
  Answer<admin::Players> serve(const Asker& asker, const admin::Players& asked) const;

  void tell_followers(const records::PlayerRecord& player) const;
  void tell_followers(PlayerId player) const;
  // They were merged into another or removed, and their connection has been closed.
  void tell_gone(const records::NamedPlayer& player) const;

  referee::Sessions& sessions;
  referee::StoreJobs& jobs;
  referee::LiveGames& games;
  referee::Followers& followers;
  const Ratings& ratings;
};

}  // namespace battisi::club
