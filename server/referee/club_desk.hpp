// What the referee hands on to the club, which is built on its parts.
#pragma once

#include <functional>
#include <memory>

#include "server/referee/effects.hpp"

namespace battisi::referee {

struct Parts;
struct Session;

class ClubDesk {
 public:
  virtual ~ClubDesk() = default;

  // Each answers the session in the end. The first is for one that is welcomed, or the operator's.
  virtual void serve(Session& session, const protocol::AnyClubRequest& request) = 0;
  virtual void hello_with_code(Session& session, const std::string& code) = 0;

  virtual bool is_door_open() const = 0;

  virtual void player_came_or_went(const PlayerRecord& player) = 0;
  // A game of theirs has come into play, or left it.
  virtual void play_changed(PlayerId player) = 0;
  // Likewise, a game of this event.
  virtual void board_changed(EventId event) = 0;
  // For each write about players, events or ratings, in the order of the commits, and before
  // whoever saved it hears.
  virtual void committed(const Write& write) = 0;

  virtual void add_ratings(const GameRecord& record, protocol::Seats& seats) const = 0;
  // When a game of the event goes on after a restart, whoever is back.
  virtual std::optional<Instant> end_of_restart_pause(EventId event) const = 0;

  // Called before and after every input. True if it may have made something due in a game.
  virtual bool settle() = 0;
  virtual std::optional<Instant> next_deadline() const = 0;
  virtual std::size_t count_events(protocol::EventStatus status) const = 0;
};

using OpenClub = std::unique_ptr<ClubDesk> (*)(Parts& referee, const Restored& restored);

}  // namespace battisi::referee
