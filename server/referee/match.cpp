#include "server/referee/match.hpp"

#include <algorithm>
#include <stdexcept>

namespace battisi::referee {

using protocol::OfferKind;
using protocol::You;

Match::Match(GameRecord record, Instant now) { replace(std::move(record), now); }

bool Match::is_against_self() const {
  const auto& red = record_.seats.red;
  return red && red->player && record_.seats_player(Side::blue, *red->player);
}

bool Match::is_between_people() const {
  return !record_.seats_guru(Side::red) && !record_.seats_guru(Side::blue) && !is_against_self();
}

std::optional<You> Match::seat_of(PlayerId player) const {
  const bool blue = record_.seats_player(Side::blue, player);
  if (record_.seats_player(Side::red, player)) return blue ? You::both : You::red;
  return blue ? std::optional{You::blue} : std::nullopt;
}

Millis Match::time_left(Side side, Instant now) const {
  const Millis spending = side == state().turn() ? stopwatch.elapsed(now) : Millis{};
  return std::max(Millis{}, time_left_[side] - spending);
}

std::optional<Instant> Match::flag_time() const {
  return record_.clock ? stopwatch.reaches(time_left_[state().turn()]) : std::nullopt;
}

GameRecord Match::revision(Instant now) const {
  GameRecord copy = record_;
  copy.spent = stopwatch.elapsed(now);
  return copy;
}

void Match::play(const TimedAction& timed) {
  const Side mover = state().turn();
  if (const auto refusal = game_.play(timed.action)) {
    throw std::runtime_error{"a stored action is illegal: " + refusal->message};
  }
  moved_[mover] = true;
  time_left_[mover] -= Millis{timed.ms};
  if (record_.clock && state().turn() != mover) time_left_[mover] += record_.clock->increment;
}

void Match::append(std::span<const TimedAction> actions, Instant now) {
  const Side mover = state().turn();
  for (const TimedAction& timed : actions) {
    play(timed);
    record_.actions.push_back(timed);
    ++record_.seq;
  }
  record_.spent = {};
  stopwatch.reset({});
  if (state().turn() != mover) turn_began_ = now;
  if (offer && (offer->kind == OfferKind::takeback || offer->by != mover)) offer.reset();
}

void Match::replace(GameRecord record, Instant now) {
  if (record.actions.size() < record_.actions.size()) guru_score = 0;
  record_ = std::move(record);
  game_ = Game{record_.start, record_.rules};
  const Millis base = record_.clock ? record_.clock->base : Millis{};
  time_left_ = {base, base};
  moved_ = {};
  for (const TimedAction& timed : record_.actions) play(timed);
  stopwatch.reset(record_.spent);
  turn_began_ = now;
  offer.reset();
  held = false;
}

void Match::rename(const PlayerRecord& player) {
  for (const Side side : both_sides) {
    if (record_.seats_player(side, player.id)) record_.seats[side]->name = player.name;
  }
}

}  // namespace battisi::referee
