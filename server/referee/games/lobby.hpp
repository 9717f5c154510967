// Players making games and taking seats in them, within the limits on games.
#pragma once

#include "server/referee/games/new_games.hpp"
#include "server/referee/games/recent_games.hpp"

namespace battisi::referee {

Error too_many_games_of(PlayerId player, std::size_t limit = max_games_per_player);

class Lobby {
 public:
  Lobby(Context& context, const StoreJobs& jobs, Sessions& sessions, LiveGames& games,
        Changes& changes, NewGames& new_games, RecentGames& recent, AddressShares& shares)
      : context_(context),
        jobs_(jobs),
        sessions_(sessions),
        games_(games),
        changes_(changes),
        new_games_(new_games),
        recent_(recent),
        shares_(shares) {}

  // Each gives an error, or else sees to it that the session is answered.
  std::optional<Error> create(Session& session, const request::Create& create,
                              std::optional<NamedPlayer> kept_for = {});
  std::optional<Error> quick_join(Session& session, bool patient);
  std::optional<Error> join(Session& session, LiveGame& game);
  std::optional<Error> seat_guru(Session& session, LiveGame& game,
                                 const std::optional<std::string>& level);
  std::optional<Error> rematch(Session& session, LiveGame& game);
  // Of a challenge. If it is open, `after` hears how its end was saved.
  void decline(Session& session, LiveGame& game, StoreJobs::AfterSave after);

  // A rematch on offer keeps its game in memory, so it counts as one of the player's games.
  std::optional<Error> check_room_for(PlayerId player, const LiveGame* except = nullptr);

  std::optional<Error> check_room_on_server() const;
  // For a hint, or a new game against it.
  std::optional<Error> check_may_use_guru(PlayerId player);

 private:
  std::optional<Error> check_are_two(PlayerId player, std::optional<PlayerId> opponent) const;
  void charge_to(const Session& session, const GameId& game);
  GameDescription describe(const PlayerRecord& creator, const request::Create& create) const;
  const PlayerRecord& player_at(const Match& match, Side side) const;
  GameDescription describe_rematch(const Match& old) const;
  LiveGame* choose_for_quick_join(PlayerId player, bool patient) const;
  void begin_with(Session& session, LiveGame& game, const Occupant& occupant);

  Context& context_;
  const StoreJobs& jobs_;
  Sessions& sessions_;
  LiveGames& games_;
  Changes& changes_;
  NewGames& new_games_;
  RecentGames& recent_;
  AddressShares& shares_;
};

}  // namespace battisi::referee
