// The referee's parts, wired together. Each uses only those above it.
#pragma once

#include "server/referee/alarms.hpp"
#include "server/referee/club_desk.hpp"
#include "server/referee/computations.hpp"
#include "server/referee/games/store_edits.hpp"
#include "server/referee/games/upkeep.hpp"
#include "server/referee/news/broadcasts.hpp"
#include "server/referee/requests.hpp"

namespace battisi::referee {

struct Parts {
  // So that a room that fills at once is told in a few writes.
  static constexpr Millis gathering_of_news{250};

  Parts(Context shared, const Restored& restored)
      : context(std::move(shared)),
        new_games(context, games, changes, restored),
        reception(context, jobs, sessions, games, audience, presence, changes, recent, shares,
                  pin_guard, restored) {
    changes.add_observer(recent);
  }

  Context context;
  StoreJobs jobs{context};
  Searches searches{context};
  Computations computations{context};
  Alarms alarms;
  Watchers watchers{context};
  Followers lobby_followers{context};
  Followers people_followers{context, gathering_of_news};
  Followers event_followers{context, gathering_of_news};
  Sessions sessions{context, jobs, watchers, {lobby_followers, people_followers, event_followers}};
  Broadcasts broadcasts{context, sessions};
  AddressShares shares{context};
  PinGuard pin_guard{context.settings.pin};
  LiveGames games;
  RecentGames recent;
  Audience audience{context, sessions, watchers, lobby_followers};
  Presence presence{context, sessions, games, audience};
  StoreEdits edits{context, jobs, sessions, games, audience, presence, recent};
  StorageHealth storage{context, jobs, games, presence};
  Changes changes{context, jobs, sessions, games, audience, presence};
  Holds holds{games, changes};
  GuruTurns guru{context, games, changes, searches};
  Hints hints{sessions, changes, searches};
  Upkeep upkeep{context, games, audience, presence, storage, changes, holds, guru};
  NewGames new_games;
  Reception reception;
  Lobby lobby{context, jobs, sessions, games, changes, new_games, recent, shares};
  GameLists lists{context, sessions, games};
  Transcripts transcripts{context, games};
  Reviews reviews{context};
  GameRequests game_requests{context, sessions, games, audience,    changes, recent,
                             lobby,   searches, hints, transcripts, reviews};
  Requests requests{context, sessions, reception, lobby, new_games, lists, game_requests};
};

}  // namespace battisi::referee
