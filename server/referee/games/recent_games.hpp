// Lets players learn how their latest game ended, even one that was not archived.
#pragma once

#include <deque>

#include "server/referee/games/game_observer.hpp"

namespace battisi::referee {

class RecentGames final : public GameObserver {
 public:
  static constexpr std::size_t max_dropped_games = 256;

  // Null unless the game is among the latest that ended without being archived.
  const GameRecord* find_dropped(const GameId& id) const;
  // `archived` is the store's answer, unless a dropped game of the player's ended after it.
  std::optional<GameRecord> latest_of(PlayerId player, std::optional<GameRecord> archived) const;
  // Keeps the copy of a dropped game up to date, since it can still gain a rematch.
  void note_rematch(const GameId& game, const GameId& rematch);

  void reseat(const Reseating& reseating);

  void game_ending(const GameRecord& record, std::vector<Write>& writes) override;
  void game_ended(const GameRecord& record) override;

 private:
  std::deque<GameRecord> dropped_;
};

}  // namespace battisi::referee
