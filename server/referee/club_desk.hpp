// What the referee tells the club, which is built on its parts, and the few things that it asks.
#pragma once

#include <memory>

#include "server/referee/effects.hpp"

namespace battisi::referee {

class Match;
struct Parts;
struct Session;

class ClubDesk {
 public:
  virtual ~ClubDesk() = default;

  // The session's request is not the referee's, or is a hello that a token alone does not settle.
  // It is answered in the end.
  virtual void serve(Session& session) = 0;
  virtual void player_came_or_went(const PlayerRecord& player) = 0;
  // `before` is none for a new game.
  virtual void status_changed(const Match& match, std::optional<Status> before) = 0;
  // For each write that is not about one game, in the order of the commits, and before whoever
  // saved it hears.
  virtual void committed(const Write& write) = 0;
  // Before and after every input. True if it may have made something due in a game.
  virtual bool settle() = 0;

  virtual void add_ratings(const GameRecord& record, protocol::Seats& seats) const = 0;
  virtual void add_stage(const GameRecord& record, protocol::EventBoard& board) const = 0;
  virtual std::size_t count_events(protocol::EventStatus status) const = 0;
};

using OpenClub = std::unique_ptr<ClubDesk> (*)(Parts& referee, const Restored& restored);

}  // namespace battisi::referee
