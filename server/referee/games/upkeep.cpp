#include "server/referee/games/upkeep.hpp"

#include <algorithm>

#include "server/referee/match/timeouts.hpp"

namespace battisi::referee {
namespace {

bool is_needed_in_memory(const Match& match) {
  if (match.record().status == Status::finished) return match.offer().has_value();
  return match.record().status != Status::paused || next_timeout(match) ||
         match.is_anyone_connected() || match.record().event_id;
}

}  // namespace

void Upkeep::look_at_time() {
  storage_.probe_if_due();
  games_.add_overdue_to_backlog(context_.now);
}

std::optional<ConnectionId> Upkeep::settle() {
  for (; LiveGame* game = games_.first_dirty(); games_.mark_first_clean()) {
    if (game->is_busy()) continue;  // The end of the save or hold marks it again.
    if (!game->is_stored()) {
      if (!holds_.take_if_wanted(*game)) discard(*game);
      continue;
    }
    try {
      advance(*game);
    } catch (const std::exception& failure) {
      changes_.break_off(*game, failure.what());
    }
    if (game->is_busy() || holds_.take_if_wanted(*game)) continue;
    if (const auto waiting = game->take_waiting()) return waiting;
    schedule_or_unload(*game);
  }
  if (left_waiting_.empty()) return std::nullopt;
  const ConnectionId first = left_waiting_.front();
  left_waiting_.pop_front();
  return first;
}

std::optional<Instant> Upkeep::next_deadline() const {
  return storage_.is_down() ? storage_.next_probe() : games_.next_deadline();
}

bool Upkeep::must_stand_still(const LiveGame& game) const {
  return storage_.is_down() || game.phase() == LiveGame::Phase::rejected;
}

void Upkeep::advance(LiveGame& game) {
  Match& match = game.match();
  if (must_stand_still(game)) stand_still(match);
  guru_.forget_if_stale(match);  // After any pause, which makes the Guru's turn stale too.
  if (must_stand_still(game)) return;

  match.hold_flag(presence_.has_move_waiting(match));
  match.run_clock(match.status() == Status::playing && !guru_.next_hop(match), context_.now);
  presence_.wait_for_hellos(match);
  if (auto change = overdue_change(match, context_.now))
    return changes_.revise(game, *std::move(change));
  guru_.act(game);
}

void Upkeep::stand_still(Match& match) {
  if (match.status() != Status::playing) return;
  match.wait_for_storage(context_.now);
  audience_.broadcast(match);
  audience_.announce(match, Status::playing);
}

void Upkeep::schedule_or_unload(LiveGame& game) {
  const Match& match = game.match();
  if (!is_needed_in_memory(match)) {
    if (game.kept_until() <= context_.now) return games_.remove(game);
    return games_.schedule(game, game.kept_until());
  }
  auto deadline = must_stand_still(game) ? std::nullopt : next_timeout(match);
  if (const auto hop = guru_.next_hop(match)) deadline = std::min(*hop, deadline.value_or(*hop));
  games_.schedule(game, deadline);
}

// Its first save failed, so whoever waited for it must look elsewhere.
void Upkeep::discard(LiveGame& game) {
  while (const auto waiting = game.take_waiting()) left_waiting_.push_back(*waiting);
  games_.remove(game);
}

}  // namespace battisi::referee
