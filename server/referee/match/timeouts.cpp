#include "server/referee/match/timeouts.hpp"

#include <algorithm>

#include "server/referee/match/transitions.hpp"

namespace battisi::referee {
namespace {

Millis until(Instant then, Instant now) {
  return std::max(Millis{}, std::chrono::ceil<Millis>(then - now));
}

// The absent side whose window ends first.
std::optional<Side> first_missed(const Match& match) {
  const auto red = match.presence(Side::red).window_end();
  const auto blue = match.presence(Side::blue).window_end();
  if (red && (!blue || *red <= *blue)) return Side::red;
  return blue ? std::optional{Side::blue} : std::nullopt;
}

// A paused game waits for ever, unless it is strict and someone has come back to it, or nothing
// would be lost with it and everyone has left.
std::optional<Instant> end_of_pause(const Match& match) {
  if (match.record().paused_by_organiser) return std::nullopt;
  if (match.record().strict)
    return match.pause() == Pause::restart ? match.end_of_restart_pause() : std::nullopt;
  if (!match.record().practice && !match.record().actions.empty()) return std::nullopt;
  if (match.is_anyone_connected()) return std::nullopt;
  return std::max(match.presence(Side::red).missed_at(), match.presence(Side::blue).missed_at());
}

// Patience is for people who play each other.
bool is_patient(const Match& match) {
  return match.record().patient && match.status() != Status::waiting && match.is_between_people();
}

// Then absence does nothing by itself.
bool is_left_to_the_clock(const Match& match) {
  return (is_patient(match) || match.record().strict) && match.record().clock &&
         match.status() == Status::playing;
}

GameRecord after_flag(const Match& match, Instant now) {
  const Side late = match.state().turn();
  switch (match.allowance().value().limit) {
    case Match::Allowance::Limit::clock: return forfeited(match, late, Reason::timeout, now);
    case Match::Allowance::Limit::turn:
      return finished(match.revision(now), {other(late), Reason::timeout});
    case Match::Allowance::Limit::no_show: break;
  }
  GameRecord record = match.revision(now);
  record.ruling = RulingKind::no_show;
  if (!match.has_moved(other(late)) && !match.is_present(other(late)))
    return aborted(std::move(record));
  return finished(std::move(record), {other(late), Reason::abandoned});
}

GameRecord after_absence(const Match& match, Side absent, Instant now) {
  if (is_patient(match)) return paused(match.revision(now), Pause::absence);
  const bool played =
      match.is_against_self() ? !match.record().actions.empty() : match.has_moved(absent);
  if (!played || match.record().practice) return aborted(match.revision(now));
  if (match.record().clock && match.presence(other(absent)).connection()) {
    return forfeited(match, absent, Reason::abandoned, now);
  }
  return paused(match.revision(now), Pause::absence);
}

}  // namespace

std::optional<Instant> next_timeout(const Match& match) {
  if (match.status() == Status::finished) return std::nullopt;
  if (match.status() == Status::paused) return end_of_pause(match);
  const auto flag = match.flag_time();
  const auto absent = first_missed(match);
  if (!absent || is_left_to_the_clock(match)) return flag;
  return std::min(*match.presence(*absent).missed_at(), flag.value_or(Instant::max()));
}

std::optional<GameRecord> overdue_change(const Match& match, Instant now) {
  const bool all_present = match.is_present(Side::red) && match.is_present(Side::blue);
  const auto pause = match.pause();
  if (pause == Pause::storage || (pause && pause != Pause::agreed && all_present))
    return resumed(match.revision(now));
  const auto due = next_timeout(match);
  if (!due || *due > now) return std::nullopt;
  if (pause) return match.record().strict ? resumed(match.record()) : aborted(match.record());
  if (due == match.flag_time()) return after_flag(match, now);
  return after_absence(match, *first_missed(match), now);
}

std::optional<Millis> time_to_claim(const Match& match, Side side, Instant now) {
  if (!match.is_between_people() || match.record().strict) return std::nullopt;
  if (match.pause() == Pause::absence || is_left_to_the_clock(match))
    return window_left(match, other(side), now);
  if (match.status() != Status::playing || match.record().is_timed() ||
      match.state().turn() == side)
    return std::nullopt;
  return until(match.turn_began() + longest_untimed_turn, now);
}

std::optional<Millis> time_to_abort(const Match& match, Side side, Instant now) {
  if (match.pause() != Pause::agreed && match.pause() != Pause::restart) return std::nullopt;
  if (match.record().strict || match.record().paused_by_organiser) return std::nullopt;
  const auto end = match.presence(other(side)).end_of_windows(windows_before_abort);
  return end ? std::optional{until(*end, now)} : std::nullopt;
}

std::optional<Millis> window_left(const Match& match, Side side, Instant now) {
  const auto end = match.presence(side).window_end();
  if (!end || match.status() == Status::finished) return std::nullopt;
  if (match.record().strict && match.status() != Status::waiting) {
    const auto goes_on = match.pause() == Pause::restart ? end_of_pause(match) : std::nullopt;
    return goes_on ? std::optional{until(*goes_on, now)} : std::nullopt;
  }
  if (is_left_to_the_clock(match)) {
    if (match.state().turn() != side) return std::nullopt;
    return until(*match.presence(side).end_of_window_after(match.turn_began()), now);
  }
  if (!match.pause()) return until(*end, now);
  if (match.pause() != Pause::absence) return std::nullopt;
  return match.presence(other(side)).connection() ? until(*end, now) : Millis{};
}

}  // namespace battisi::referee
