// Brings what is in memory up to date with a change that the store has made to many rows.
#pragma once

#include "server/referee/games/presence.hpp"
#include "server/referee/games/recent_games.hpp"

namespace battisi::referee {

class StoreEdits {
 public:
  StoreEdits(Context& context, StoreJobs& jobs, Sessions& sessions, LiveGames& games,
             Audience& audience, Presence& presence, RecentGames& recent)
      : context_(context),
        jobs_(jobs),
        sessions_(sessions),
        games_(games),
        audience_(audience),
        presence_(presence),
        recent_(recent) {}

  void reseated(const Reseating& reseating);
  void deleted(const GameId& game);
  void deleted(PlayerId player);

 private:
  Context& context_;
  StoreJobs& jobs_;
  Sessions& sessions_;
  LiveGames& games_;
  Audience& audience_;
  Presence& presence_;
  RecentGames& recent_;
};

}  // namespace battisi::referee
