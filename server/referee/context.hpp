// What all parts of the referee share: its settings, the time of the present input, and the
// effects so far.
#pragma once

#include <functional>

#include "server/records/overloaded.hpp"
#include "server/referee/box_link.hpp"
#include "server/referee/effects.hpp"

namespace battisi::referee {

inline constexpr std::size_t max_games_per_player = 16;
inline constexpr std::size_t max_watched_games = 64;

// How much is done for one input. The rest waits for Referee::carry_on, so that players come first.
struct Pacing {
  std::size_t games_at_once = 16;     // That time, or the disk, has made something due in.
  std::size_t few_watchers = 16;      // So many of one game hear of each change with its players.
  std::size_t readers_at_once = 64;   // Of other watchers, and again of the lobby's followers.
  std::size_t listings_at_once = 16;  // For each follower.
};

struct Settings {
  protocol::ServerInfo server;
  protocol::Limits limits;
  std::optional<std::string> pin;
  bool is_pin_fixed = false;  // By the operator, so that organisers cannot change it.
  Rules default_rules;
  Stall contest_stall = Stall::count;  // Where a stall is a draw, a sealed wing can never lose.
  std::optional<protocol::TimeControl> default_clock;
  std::size_t max_games = 10000;  // Unfinished games in memory, beyond which none is created.
  std::size_t max_events = 16;    // Likewise.
  int guru_version = 0;
  Pacing pacing;
  std::optional<BoxLink> box;

  // A contest is a rated game or an event.
  Rules rules_for(const std::optional<protocol::RuleChoices>& asked, bool is_contest) const {
    Rules usual = default_rules;
    if (is_contest) usual.stall = contest_stall;
    return asked ? asked->applied_to(usual) : usual;
  }
};

// The referee reads no clock and no source of randomness but these.
struct World {
  std::function<std::uint64_t()> random;  // Tokens come from it, so it must be unpredictable.
  std::function<WallTime()> wall_time;
};

class ClubDesk;

struct Context {
  Settings settings;
  World world;
  Instant now;
  ClubSettings club_settings;  // As they are on disk.
  std::vector<Effect> effects;
  ClubDesk* club = nullptr;  // Set before the first input.

  void emit(Effect effect);
  void send(ConnectionId to, protocol::AnyMessage body, std::optional<protocol::RequestId> re = {});
};

}  // namespace battisi::referee
