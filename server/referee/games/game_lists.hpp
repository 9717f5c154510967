// `list`: pages of games from the store, brought up to date from memory.
#pragma once

#include "server/referee/games/live_games.hpp"
#include "server/referee/sessions/sessions.hpp"

namespace battisi::referee {

class GameLists {
 public:
  GameLists(Context& context, Sessions& sessions, LiveGames& games)
      : context_(context), sessions_(sessions), games_(games) {}

  // Answers the session in the end.
  void list(Session& session, const request::List& list);

  // The query asked for one more than fit a page.
  protocol::GamesPage page_of(const FoundList& found) const;

 private:
  protocol::Listing current_listing(const GameSummary& summary) const;

  Context& context_;
  Sessions& sessions_;
  LiveGames& games_;
};

}  // namespace battisi::referee
