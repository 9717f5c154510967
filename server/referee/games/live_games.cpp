#include "server/referee/games/live_games.hpp"

#include <cassert>

namespace battisi::referee {

void LiveGame::begin_save() {
  assert(can_serve() && "a game has one save in flight");
  phase_ = Phase::saving;
}

void LiveGame::end_save(SaveOutcome outcome) {
  assert(has_save_in_flight());
  if (phase_ == Phase::creating && outcome != SaveOutcome::committed) {
    phase_ = Phase::never_created;
  } else {
    phase_ = outcome == SaveOutcome::rejected ? Phase::rejected : Phase::idle;
  }
}

void LiveGame::hold() {
  assert(can_serve());
  phase_ = Phase::held;
}

void LiveGame::release() {
  assert(phase_ == Phase::held);
  phase_ = Phase::idle;
}

bool LiveGame::concerns(PlayerId player) const {
  const GameRecord& record = match_.record();
  return record.seats_player(player) || (record.kept_for && record.kept_for->id == player) ||
         (proposal_ && proposal_->seats_player(player));
}

void LiveGame::reseat(const Reseating& reseating) {
  match_.reseat(reseating);
  if (proposal_) reseating.apply_to(*proposal_);
}

std::optional<ConnectionId> LiveGame::take_waiting() {
  if (waiting_.empty()) return std::nullopt;
  const ConnectionId first = waiting_.front();
  waiting_.erase(waiting_.begin());
  return first;
}

LiveGame* LiveGames::find(const GameId& id) {
  const auto found = games_.find(id);
  return found == games_.end() ? nullptr : found->second.game.get();
}

LiveGame& LiveGames::add(Match match, LiveGame::Phase phase) {
  const GameId id = match.id();
  assert(!games_.contains(id) && "a game is in memory once");
  LiveGame& game = *(games_[id].game = std::make_unique<LiveGame>(std::move(match), phase));
  index(game);
  mark_dirty(game);
  return game;
}

void LiveGames::unindex(const GameRecord& record) {
  for (const Side side : both_sides) {
    if (const auto player = record.player_at(side)) by_player_.erase({*player, record.id});
  }
  if (record.kept_for) by_kept_seat_.erase({record.kept_for->id, record.id});
  with_free_seat_.erase(record.serial);
}

void LiveGames::replace(LiveGame& game, GameRecord record, Instant now) {
  unindex(game.match().record());
  game.match().replace(std::move(record), now);
  index(game);
}

void LiveGames::index(LiveGame& game) {
  const GameRecord& record = game.match().record();
  for (const Side side : both_sides) {
    if (const auto player = record.player_at(side)) by_player_.emplace(*player, record.id);
  }
  if (record.status != Status::waiting) return;
  if (record.kept_for) {
    by_kept_seat_.emplace(record.kept_for->id, record.id);
  } else {
    with_free_seat_[record.serial] = &game;
  }
}

std::vector<LiveGame*> LiveGames::reseat(const Reseating& reseating) {
  std::vector<LiveGame*> changed = all();
  std::erase_if(changed, [&](const LiveGame* game) {
    return !game->concerns(reseating.from) && game->match().record().ruled_by != reseating.from;
  });
  for (LiveGame* game : changed) {
    unindex(game->match().record());
    game->reseat(reseating);
    index(*game);
    mark_dirty(*game);
  }
  return changed;
}

void LiveGames::remove(LiveGame& game) {
  assert(!game.is_busy() && "the answer to a save finds its game");
  unindex(game.match().record());
  schedule(game, std::nullopt);
  games_.erase(GameId{game.id()});
}

std::vector<LiveGame*> LiveGames::look_up(const Index& index, PlayerId player) {
  std::vector<LiveGame*> found;
  for (auto each = index.lower_bound({player, {}}); each != index.end() && each->first == player;
       ++each)
    found.push_back(find(each->second));
  return found;
}

std::vector<LiveGame*> LiveGames::of_player(PlayerId player) { return look_up(by_player_, player); }

std::vector<LiveGame*> LiveGames::challenges_to(PlayerId player) {
  return look_up(by_kept_seat_, player);
}

std::vector<LiveGame*> LiveGames::all() {
  std::vector<LiveGame*> found;
  found.reserve(games_.size());
  for (auto& [id, entry] : games_) found.push_back(entry.game.get());
  return found;
}

void LiveGames::add_overdue_to_backlog(Instant now) {
  while (!deadlines_.empty() && deadlines_.begin()->first <= now) {
    const LiveGame& game = *find(deadlines_.begin()->second);
    schedule(game, std::nullopt);
    add_to_backlog(game);
  }
}

void LiveGames::add_to_backlog(const LiveGame& game) {
  if (in_backlog_.insert(game.id()).second) backlog_.push_back(game.id());
}

void LiveGames::look_at_next(const LiveGame& game) {
  if (has_backlog()) in_backlog_.erase(game.id());
  mark_dirty(game);
}

void LiveGames::take_from_backlog(std::size_t most) {
  for (; most > 0 && !backlog_.empty(); --most, backlog_.pop_front()) {
    if (in_backlog_.erase(backlog_.front()) > 0) dirty_.push_back(backlog_.front());
  }
}

LiveGame* LiveGames::first_dirty() {
  for (; !dirty_.empty(); dirty_.pop_front()) {
    if (LiveGame* game = find(dirty_.front())) return game;
  }
  return nullptr;
}

void LiveGames::schedule(const LiveGame& game, std::optional<Instant> deadline) {
  std::optional<Instant>& scheduled = games_.at(game.id()).deadline;
  if (scheduled == deadline) return;
  if (scheduled) deadlines_.erase({*scheduled, game.id()});
  scheduled = deadline;
  if (deadline) deadlines_.emplace(*deadline, game.id());
}

std::optional<Instant> LiveGames::next_deadline() const {
  return deadlines_.empty() ? std::nullopt : std::optional{deadlines_.begin()->first};
}

}  // namespace battisi::referee
