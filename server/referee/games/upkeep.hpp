// Does what is due. It looks afresh at each game that an input touched or whose deadline has
// passed, so the order in which things were noticed cannot change the outcome.
#pragma once

#include "server/referee/games/holds.hpp"
#include "server/referee/games/storage_health.hpp"
#include "server/referee/guru/guru_turns.hpp"

namespace battisi::referee {

class Upkeep {
 public:
  Upkeep(Context& context, LiveGames& games, Audience& audience, Presence& presence,
         StorageHealth& storage, Changes& changes, Holds& holds, GuruTurns& guru)
      : context_(context),
        games_(games),
        audience_(audience),
        presence_(presence),
        storage_(storage),
        changes_(changes),
        holds_(holds),
        guru_(guru) {}

  // Adds the games whose deadline has passed to the backlog.
  void look_at_time();
  // It stops early to name a connection whose request can now be served. Call it until it names
  // none: then no game is dirty.
  std::optional<ConnectionId> settle();
  std::optional<Instant> next_deadline() const;

 private:
  bool must_stand_still(const LiveGame& game) const;
  void advance(LiveGame& game);
  void stand_still(Match& match);
  void schedule_or_unload(LiveGame& game);
  void discard(LiveGame& game);

  Context& context_;
  LiveGames& games_;
  Audience& audience_;
  Presence& presence_;
  StorageHealth& storage_;
  Changes& changes_;
  Holds& holds_;
  GuruTurns& guru_;
  std::deque<ConnectionId> left_waiting_;  // By games that were never created.
};

}  // namespace battisi::referee
