// Routes each request to the part that serves it. Those that have no handler here are the club's,
// which does not compile without one.
#pragma once

#include "server/referee/games/game_lists.hpp"
#include "server/referee/games/game_requests.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::referee {

class Requests {
 public:
  Requests(Context& context, Sessions& sessions, Reception& reception, Lobby& lobby,
           NewGames& new_games, GameLists& lists, GameRequests& game_requests)
      : context_(context),
        sessions_(sessions),
        reception_(reception),
        lobby_(lobby),
        new_games_(new_games),
        lists_(lists),
        game_requests_(game_requests) {}

  // Serves the session's request in flight, which ends with a reply now or in a later input. One
  // that had to wait for its game is served again from the top.
  void serve(Session& session);

  // These need no welcome. A driver usually answers pings itself.
  void handle(Session& session, const protocol::Ping& ping);
  void handle(Session& session, const protocol::Pong& pong);
  void handle(Session& session, const request::Hello& hello);
  void handle(Session& session, const request::Bye& bye);

  void handle(Session& session, const request::Create& create);
  void handle(Session& session, const request::Join& join);
  void handle(Session& session, const request::List& list);
  void handle(Session& session, const request::Export& request);
  void handle(Session& session, const request::EventExport& request);
  void handle(Session& session, const AboutOneGame auto& request) {
    game_requests_.serve(session, request.game, request);
  }

 private:
  Context& context_;
  Sessions& sessions_;
  Reception& reception_;
  Lobby& lobby_;
  NewGames& new_games_;
  GameLists& lists_;
  GameRequests& game_requests_;
};

template <class Request>
concept ServedByReferee = requires(Requests& requests, Session& session, const Request& request) {
  requests.handle(session, request);
};

}  // namespace battisi::referee
