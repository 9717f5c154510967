// Who is at each seat, and how long an absent player has left to come back.
#pragma once

#include "server/referee/games/live_games.hpp"
#include "server/referee/news/audience.hpp"

namespace battisi::referee {

class Presence {
 public:
  static constexpr Millis grace_step{100};

  Presence(Context& context, Sessions& sessions, LiveGames& games, Audience& audience)
      : context_(context), sessions_(sessions), games_(games), audience_(audience) {}

  // Both tell the others in the player's games.
  void player_arrived(const Session& session);
  void player_left(PlayerId player);

  // For a match that has just come into memory, or whose seats have changed.
  void look_at_seats(Match& match) const;
  // Gives everyone who is away a whole window from now.
  void restart_windows(Match& match) const;
  // Whether the side to move has one that was read before its flag.
  bool has_move_waiting(const Match& match) const;
  // Keeps a window open while a hello from before its end is being looked up, however slow the
  // disk is: it may be the absent player's.
  void wait_for_hellos(Match& match) const;

 private:
  Millis window_of(const Match& match) const;

  Context& context_;
  Sessions& sessions_;
  LiveGames& games_;
  Audience& audience_;
};

}  // namespace battisi::referee
