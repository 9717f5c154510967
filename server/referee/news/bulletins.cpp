#include "server/referee/news/bulletins.hpp"

#include <cassert>

namespace battisi::referee {

// Watchers

void Watchers::add(const GameId& game, ConnectionId watcher) {
  Crowd& crowd = crowds_[game];
  assert(!crowd.places.contains(watcher));
  crowd.places[watcher] = crowd.queue.insert(crowd.queue.end(), {watcher, crowd.edition});
}

void Watchers::remove(const GameId& game, ConnectionId watcher) {
  Crowd& crowd = crowds_.at(game);
  crowd.queue.erase(crowd.places.extract(watcher).mapped());
  if (!crowd.queue.empty()) return;
  if (crowd.is_behind) std::erase(behind_, game);
  crowds_.erase(game);
}

void Watchers::tell(std::shared_ptr<const SharedState> state,
                    BySide<std::optional<ConnectionId>> players) {
  const GameId game = state->state.game;
  Crowd& crowd = crowds_.at(game);
  ++crowd.edition;
  crowd.latest = std::move(state);
  crowd.players = players;
  if (crowd.is_behind) return;
  if (crowd.queue.size() <= context_.settings.pacing.few_watchers) {
    hand_out(crowd, crowd.queue.size());
  } else {
    crowd.is_behind = true;
    behind_.push_back(game);
  }
}

// Gives how many it got to.
std::size_t Watchers::hand_out(Crowd& crowd, std::size_t most) {
  std::size_t served = 0;
  for (; served < most && crowd.queue.front().heard < crowd.edition; ++served) {
    Watcher& watcher = crowd.queue.front();
    watcher.heard = crowd.edition;
    if (watcher.connection != crowd.players.red && watcher.connection != crowd.players.blue)
      context_.emit(SendState{watcher.connection, crowd.latest});
    crowd.queue.splice(crowd.queue.end(), crowd.queue, crowd.queue.begin());
  }
  if (crowd.queue.front().heard == crowd.edition) crowd.latest.reset();
  return served;
}

void Watchers::carry_on() {
  for (std::size_t left = context_.settings.pacing.readers_at_once; left > 0 && !behind_.empty();) {
    const GameId game = std::move(behind_.front());
    behind_.pop_front();
    Crowd& crowd = crowds_.at(game);
    left -= hand_out(crowd, left);
    crowd.is_behind = crowd.latest != nullptr;
    if (crowd.is_behind) behind_.push_back(game);
  }
}

// Followers

void Followers::set(ConnectionId connection, bool follows) {
  if (follows) {
    next_edition_of_.try_emplace(connection, next_edition_);
  } else {
    next_edition_of_.erase(connection);
  }
}

void Followers::tell(const std::string& subject, protocol::AnyMessage news) {
  const auto [known, is_new] = edition_of_.try_emplace(subject);
  if (!is_new) news_.erase(known->second);
  known->second = next_edition_;
  news_.emplace(next_edition_++,
                News{subject, std::make_shared<const Bulletin>(Bulletin{{std::move(news)}})});
  if (news_.size() > max_unread_subjects) forget_oldest();
  next_round_ = std::min(context_.now + gathering_, next_round_.value_or(Instant::max()));
}

void Followers::forget_oldest() {
  const auto oldest = news_.extract(news_.begin());
  edition_of_.erase(oldest.mapped().subject);
  forgotten_before_ = oldest.key() + 1;
}

std::optional<Instant> Followers::next_due() const { return round_ ? context_.now : next_round_; }

void Followers::hand_out(ConnectionId follower, Edition& next) {
  Publish publish{.to = {follower}};
  auto item = news_.lower_bound(next);
  for (;
       item != news_.end() && publish.bulletins.size() < context_.settings.pacing.listings_at_once;
       ++item)
    publish.bulletins.push_back(item->second.bulletin);
  next = item == news_.end() ? next_edition_ : item->first;
  context_.emit(std::move(publish));
}

void Followers::carry_on(const HasRoom& has_room) {
  if (!round_) {
    if (!next_round_ || *next_round_ > context_.now) return;
    next_round_.reset();
    round_ = Round{.heard_by_all = next_edition_};
  }
  auto follower = next_edition_of_.lower_bound(round_->next);
  for (std::size_t left = context_.settings.pacing.readers_at_once;
       left > 0 && follower != next_edition_of_.end(); --left) {
    auto& [connection, next] = *follower;
    if (next < forgotten_before_) {
      context_.emit(Close{connection});
      follower = next_edition_of_.erase(follower);
      continue;
    }
    if (next < next_edition_) {
      const bool can_hear = has_room(connection);
      if (can_hear) hand_out(connection, next);
      const Instant again = can_hear ? context_.now : context_.now + retry_interval;
      if (next < next_edition_) next_round_ = std::min(again, next_round_.value_or(again));
    }
    round_->heard_by_all = std::min(round_->heard_by_all, next);
    ++follower;
  }
  if (follower != next_edition_of_.end()) {
    round_->next = follower->first;
    return;
  }
  while (!news_.empty() && news_.begin()->first < round_->heard_by_all) forget_oldest();
  round_.reset();
}

}  // namespace battisi::referee
