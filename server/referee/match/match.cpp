#include "server/referee/match/match.hpp"

#include <cassert>
#include <stdexcept>

namespace battisi::referee {

using protocol::OfferKind;
using protocol::You;

Match::Match(GameRecord record, Instant now) {
  if (const auto wrong = contradiction_in(record)) throw std::runtime_error{std::string{*wrong}};
  replace(std::move(record), now);
  if (state().result() && !record_.result)
    throw std::runtime_error{"it is over on the board, and has no result"};
}

bool Match::is_against_self() const {
  const auto red = record_.player_at(Side::red);
  return red && record_.seats_player(Side::blue, *red);
}

bool Match::is_between_people() const {
  return !record_.seats_guru(Side::red) && !record_.seats_guru(Side::blue) && !is_against_self();
}

bool Match::is_gurus_turn() const {
  return status() == Status::playing && record_.seats_guru(state().turn());
}

bool Match::is_present(Side side) const {
  return record_.seats_guru(side) || presence_[side].connection();
}

bool Match::is_anyone_connected() const {
  return presence_.red.connection() || presence_.blue.connection();
}

std::optional<You> Match::seat_of(PlayerId player) const {
  const bool blue = record_.seats_player(Side::blue, player);
  if (record_.seats_player(Side::red, player)) return blue ? You::both : You::red;
  return blue ? std::optional{You::blue} : std::nullopt;
}

Millis Match::time_left(Side side, Instant now) const {
  const Millis spending = side == state().turn() ? stopwatch_.elapsed(now) : Millis{};
  return std::max(Millis{}, time_left_[side] - spending);
}

Millis Match::turn_time_left(Instant now) const {
  return std::max(Millis{}, record_.turn_limit.value() - spent_in_turn_ - stopwatch_.elapsed(now));
}

std::optional<Match::Allowance> Match::allowance() const {
  using enum Allowance::Limit;
  const Side mover = state().turn();
  std::optional<Allowance> least;
  if (record_.clock) least = {clock, time_left_[mover]};
  if (record_.strict && !moved_[mover])
    least = {no_show, std::min(time_left_[mover], record_.no_show.value())};
  if (record_.turn_limit && (!least || *record_.turn_limit - spent_in_turn_ < least->time))
    least = {turn, *record_.turn_limit - spent_in_turn_};
  return least;
}

std::optional<Instant> Match::flag_time() const {
  const auto allowed = flag_is_held_ ? std::nullopt : allowance();
  return allowed ? stopwatch_.reaches(allowed->time) : std::nullopt;
}

GameRecord Match::revision(Instant now) const {
  GameRecord copy = record_;
  copy.spent = stopwatch_.elapsed(now);
  return copy;
}

void Match::play(const TimedAction& timed) {
  const Side mover = state().turn();
  if (const auto refusal = game_.play(timed.action)) {
    throw std::runtime_error{"a stored action is illegal: " + refusal->message};
  }
  moved_[mover] = true;
  offers_declined_[mover] = 0;
  time_left_[mover] -= Millis{timed.ms};
  spent_in_turn_ = state().turn() == mover ? spent_in_turn_ + Millis{timed.ms} : Millis{};
  if (record_.clock && state().turn() != mover) time_left_[mover] += record_.clock->increment;
}

void Match::append(std::span<const TimedAction> actions, Instant now) {
  assert(status() == Status::playing && "actions are added only to a game in play");
  const Side mover = state().turn();
  for (const TimedAction& timed : actions) {
    play(timed);
    record_.actions.push_back(timed);
    ++record_.seq;
  }
  assert(!state().result() && "an action that ends the game comes in a whole record");
  ++edition_;
  guru_takes_draw_.reset();
  record_.spent = {};
  stopwatch_.reset({});
  if (state().turn() != mover) turn_began_ = now;
  if (offer_ && (offer_->kind == OfferKind::takeback || offer_->by != mover)) offer_.reset();
}

void Match::replace(GameRecord record, Instant now) {
  assert((record_.id.empty() || record.id == record_.id) && "a match stays one game");
  assert((record_.id.empty() || record.seq >= record_.seq) && "seq never falls");
  guru_takes_draw_.reset();
  if (record.result && !record_.result) offers_declined_ = {};  // A rematch is another matter.
  // Only a new match, or a takeback, is replayed from its start.
  const bool starts_afresh = record_.id.empty() || record.actions.size() < record_.actions.size();
  const std::size_t played = starts_afresh ? 0 : record_.actions.size();
  for (const Side side : both_sides)
    time_left_[side] += record.added_time[side] - record_.added_time[side];
  if (record.seats != record_.seats) looks_ = looks_of_seats(record);
  record_ = std::move(record);
  if (record_.pause != PauseKind::restart) end_of_restart_pause_.reset();
  if (starts_afresh) {
    game_ = Game{record_.start, record_.rules};
    const Millis base = record_.clock ? record_.clock->base : Millis{};
    time_left_ = {base + record_.added_time.red, base + record_.added_time.blue};
    spent_in_turn_ = {};
    moved_ = {};
  }
  for (const TimedAction& timed : std::span{record_.actions}.subspan(played)) play(timed);
  ++edition_;
  stopwatch_.reset(record_.spent);
  if (starts_afresh || record_.pause != PauseKind::absence) turn_began_ = now;
  offer_.reset();
  waits_for_storage_ = false;
}

void Match::rename(const PlayerRecord& player) {
  for (const Side side : both_sides) {
    if (!record_.seats_player(side, player.id) || record_.seats[side]->name == player.name)
      continue;
    record_.seats[side]->name = player.name;
    looks_ = looks_of_seats(record_);
    ++edition_;
  }
}

void Match::reseat(const Reseating& reseating) {
  reseating.apply_to(record_);
  looks_ = looks_of_seats(record_);
  ++edition_;
}

void Match::decline_offer() {
  ++offers_declined_[offer_.value().by];
  offer_.reset();
}

void Match::arrive(Side side, ConnectionId connection, Instant now) {
  assert(record_.player_at(side) && "only a person comes and goes");
  presence_[side].connect(connection);
  if (record_.pause == PauseKind::restart && !record_.event_id && !end_of_restart_pause_)
    end_of_restart_pause_ = now + wait_after_restart;
}

void Match::leave(Side side, Instant now, Millis window) {
  assert(record_.player_at(side) && "only a person comes and goes");
  if (offer_ && offer_->by == side) offer_.reset();
  if (!presence_[side].window_end()) presence_[side].start_window(now, window);
}

void Match::restart_windows(Instant now, Millis window) {
  for (const Side side : both_sides) {
    if (presence_[side].window_end()) presence_[side].start_window(now, window);
  }
}

void Match::run_clock(bool running, Instant now) {
  assert((!running || status() == Status::playing) && "clocks run only in play");
  stopwatch_.run(running, now);
}

void Match::wait_for_storage(Instant now) {
  assert(status() == Status::playing);
  waits_for_storage_ = true;
  offer_.reset();
  stopwatch_.run(false, now);
}

}  // namespace battisi::referee
