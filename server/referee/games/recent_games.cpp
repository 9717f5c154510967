#include "server/referee/games/recent_games.hpp"

#include <algorithm>

namespace battisi::referee {

const GameRecord* RecentGames::find_dropped(const GameId& id) const {
  const auto found = std::ranges::find(dropped_, id, &GameRecord::id);
  return found == dropped_.end() ? nullptr : &*found;
}

std::optional<GameRecord> RecentGames::latest_of(PlayerId player,
                                                 std::optional<GameRecord> archived) const {
  std::optional<GameRecord> latest = std::move(archived);
  for (const GameRecord& dropped : dropped_) {
    if (!dropped.seats_player(player) || dropped.practice) continue;
    const bool is_later = !latest || !latest->finished ||
                          dropped.finished->since_1970 >= latest->finished->since_1970;
    if (is_later) latest = dropped;
  }
  return latest;
}

void RecentGames::note_rematch(const GameId& game, const GameId& rematch) {
  const auto found = std::ranges::find(dropped_, game, &GameRecord::id);
  if (found != dropped_.end()) found->rematch = rematch;
}

void RecentGames::reseat(const Reseating& reseating) {
  for (GameRecord& record : dropped_) reseating.apply_to(record);
}

void RecentGames::game_ending(const GameRecord& record, std::vector<Write>& writes) {
  if (record.is_dropped()) return;
  for (const Side side : both_sides) {
    if (const auto player = record.player_at(side))
      writes.emplace_back(LatestGame{*player, record.id});
  }
}

void RecentGames::game_ended(const GameRecord& record) {
  if (!record.is_dropped()) return;
  if (dropped_.size() == max_dropped_games) dropped_.pop_front();
  dropped_.push_back(record);
}

}  // namespace battisi::referee
