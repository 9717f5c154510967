#include "server/referee/match/timeouts.hpp"

#include <algorithm>

#include "server/referee/match/transitions.hpp"

namespace battisi::referee {
namespace {

Millis until(Instant then, Instant now) {
  return std::max(Millis{}, std::chrono::ceil<Millis>(then - now));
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

// Of a patient game, where absence counts only on one's own turn.
std::optional<Instant> end_of_own_windows(const Match& match, Side side, int count) {
  if (match.state().turn() != side) return std::nullopt;
  return match.presence(side).end_of_windows(count, match.turn_began());
}

// When the first of those who are away has been away for too long, and who that is.
std::optional<std::pair<Instant, Side>> first_missed(const Match& match) {
  std::optional<std::pair<Instant, Side>> first;
  for (const Side side : both_sides) {
    if (!end_of_window(match, side)) continue;
    const auto missed = std::max(end_of_window(match, side), match.presence(side).missed_at());
    if (!first || *missed < first->first) first = {*missed, side};
  }
  return first;
}

// Then nobody is kept waiting by it, or they have agreed to be.
bool waits_like_a_table(const Match& match) {
  return match.status() != Status::waiting && !match.record().practice &&
         (match.record().patient || !match.is_between_people());
}

bool has_anyone_moved(const Match& match) {
  return std::ranges::any_of(both_sides, [&](Side side) {
    return match.has_moved(side) && match.record().player_at(side);
  });
}

// A paused game waits for ever, unless it is strict and someone has come back to it, or nothing
// would be lost with it and everyone has left.
std::optional<Instant> end_of_pause(const Match& match) {
  if (match.pause() == PauseKind::organiser) return std::nullopt;
  if (match.record().strict)
    return match.pause() == PauseKind::restart ? match.end_of_restart_pause() : std::nullopt;
  if ((!match.record().practice && has_anyone_moved(match)) || match.is_anyone_connected())
    return std::nullopt;
  std::optional<Instant> end;
  for (const Side side : both_sides) {
    end = std::max(end, match.presence(side).missed_at());
    if (const auto since = match.presence(side).away_since(); since && waits_like_a_table(match))
      end = std::max(end, std::optional{*since + patient_wait});
  }
  return end;
}

bool may_go_on(const Match& match) {
  const Side turn = match.state().turn();
  if (match.pause() == PauseKind::absence && is_patient(match)) return match.is_present(turn);
  const bool ends_by_itself =
      match.pause() == PauseKind::absence || match.pause() == PauseKind::restart;
  return ends_by_itself && match.is_present(turn) && match.is_present(other(turn));
}

GameRecord after_flag(const Match& match, Instant now) {
  const Side late = match.state().turn();
  switch (match.allowance().value().limit) {
    case Match::Allowance::Limit::clock: return forfeited(match, late, Reason::timeout, now);
    case Match::Allowance::Limit::turn:
      return finished(match.revision(now), Result{other(late), Reason::timeout});
    case Match::Allowance::Limit::no_show: break;
  }
  GameRecord record = match.revision(now);
  record.ruling = RulingKind::no_show;
  if (!match.has_moved(other(late)) && !match.is_present(other(late)))
    return aborted(std::move(record));
  return finished(std::move(record), Result{other(late), Reason::abandoned});
}

GameRecord after_absence(const Match& match, Side absent, Instant now) {
  if (waits_like_a_table(match)) return paused(match.revision(now), PauseKind::absence);
  if (!match.has_moved(absent) || match.record().practice) return aborted(match.revision(now));
  if (match.record().clock && match.presence(other(absent)).connection()) {
    return forfeited(match, absent, Reason::abandoned, now);
  }
  return paused(match.revision(now), PauseKind::absence);
}

}  // namespace

std::optional<Instant> next_timeout(const Match& match) {
  if (match.status() == Status::finished) return std::nullopt;
  if (match.status() == Status::paused) return end_of_pause(match);
  const auto flag = match.flag_time();
  const auto absent = first_missed(match);
  if (!absent || is_left_to_the_clock(match)) return flag;
  return std::min(absent->first, flag.value_or(Instant::max()));
}

std::optional<GameRecord> overdue_change(const Match& match, Instant now) {
  const auto pause = match.pause();
  if (pause == PauseKind::storage || (pause && may_go_on(match)))
    return resumed(match.revision(now));
  const auto due = next_timeout(match);
  if (!due || *due > now) return std::nullopt;
  if (pause) return match.record().strict ? resumed(match.record()) : aborted(match.record());
  if (due == match.flag_time()) return after_flag(match, now);
  return after_absence(match, first_missed(match)->second, now);
}

std::optional<Millis> time_to_claim(const Match& match, Side side, Instant now) {
  if (!match.is_between_people() || match.record().strict) return std::nullopt;
  if (match.pause() == PauseKind::absence || is_left_to_the_clock(match))
    return window_left(match, other(side), now);
  if (is_patient(match) && match.status() == Status::playing && !match.is_present(other(side)))
    return window_left(match, other(side), now);
  if (match.status() != Status::playing || match.record().is_timed() ||
      match.state().turn() == side)
    return std::nullopt;
  return until(match.turn_began() + longest_untimed_turn, now);
}

std::optional<Millis> time_to_abort(const Match& match, Side side, Instant now) {
  if (match.pause() != PauseKind::agreed && match.pause() != PauseKind::restart)
    return std::nullopt;
  if (match.record().strict) return std::nullopt;
  const auto end = match.presence(other(side)).end_of_windows(windows_before_abort);
  return end ? std::optional{until(*end, now)} : std::nullopt;
}

std::optional<Instant> end_of_window(const Match& match, Side side) {
  return is_patient(match) ? end_of_own_windows(match, side, 1) : match.presence(side).window_end();
}

std::optional<Millis> window_left(const Match& match, Side side, Instant now) {
  const auto end = match.presence(side).window_end();
  if (!end || match.status() == Status::finished) return std::nullopt;
  if (match.record().strict && match.status() != Status::waiting) {
    const auto goes_on = match.pause() == PauseKind::restart ? end_of_pause(match) : std::nullopt;
    return goes_on ? std::optional{until(*goes_on, now)} : std::nullopt;
  }
  if (match.pause() && match.pause() != PauseKind::absence) return std::nullopt;
  if (is_patient(match)) {
    const auto claim = end_of_own_windows(match, side, windows_before_patient_claim);
    return claim ? std::optional{until(*claim, now)} : std::nullopt;
  }
  if (!match.pause()) return until(*end, now);
  return match.presence(other(side)).connection() ? until(*end, now) : Millis{};
}

}  // namespace battisi::referee
