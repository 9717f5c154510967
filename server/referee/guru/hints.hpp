// Hints: each is counted on disk, and then searched for.
#pragma once

#include "server/referee/games/changes.hpp"
#include "server/referee/guru/searches.hpp"

namespace battisi::referee {

class Hints {
 public:
  static constexpr Millis thinking_time{500};

  Hints(Sessions& sessions, Changes& changes, Searches& searches)
      : sessions_(sessions), changes_(changes), searches_(searches) {}

  // Answers the session in the end.
  void give(const Session& session, LiveGame& game);

 private:
  void start_search(ConnectionId connection, const Match& match);
  void finish(ConnectionId connection, protocol::Hint hint, SearchAnswer answer);

  Sessions& sessions_;
  Changes& changes_;
  Searches& searches_;
};

}  // namespace battisi::referee
