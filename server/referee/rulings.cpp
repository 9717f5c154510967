#include "server/referee/rulings.hpp"

#include <algorithm>
#include <limits>

#include "server/referee/timeouts.hpp"

namespace battisi::referee {
namespace {

using protocol::Error;
using protocol::ErrorCode;
namespace request = protocol::request;

using Actions = Expected<std::vector<Action>, Refusal>;

Error illegal(const Refusal& refusal) { return {ErrorCode::illegal_move, refusal.message}; }

std::optional<Error> check_turn(const Caller& caller) {
  const Side turn = caller.match.state().turn();
  if (caller.match.status() != Status::playing) return not_playing(caller.match);
  if (plays(caller.you, turn)) return std::nullopt;
  return Error{ErrorCode::not_your_turn, "it is " + std::string{name_of(turn)} + "'s turn"};
}

// The one check that every action passes: seq, status, turn, engine.
Ruling play(const Caller& caller, std::int64_t seq, const Actions& actions) {
  const Match& match = caller.match;
  if (seq != match.record().seq) return stale_seq(match, seq);
  if (auto error = check_turn(caller)) return *std::move(error);
  if (!actions) return illegal(actions.error());

  State state = match.state();
  NewActions played{match.record().id, seq, {}};
  for (const Action action : *actions) {
    const auto next = state.after(action);
    if (!next) return illegal(next.error());
    state = *next;
    played.actions.push_back({action});
  }
  constexpr Millis longest{std::numeric_limits<std::uint32_t>::max()};
  played.actions[0].ms =
      static_cast<std::uint32_t>(std::min(match.stopwatch.elapsed(caller.now), longest).count());
  if (match.plan) played.actions[0].nodes = match.plan->nodes;
  if (!state.result()) return played;

  GameRecord record = match.record();
  record.actions.insert(record.actions.end(), played.actions.begin(), played.actions.end());
  record.seq += std::ssize(played.actions);
  record.spent = {};
  return finished(std::move(record), *state.result());
}

}  // namespace

Error stale_seq(const Match& match, std::int64_t seq) {
  return {ErrorCode::stale_seq,
          "seq is " + std::to_string(match.record().seq) + ", not " + std::to_string(seq)};
}

Error not_playing(const Match& match) {
  return {ErrorCode::not_playing, "the game is " + std::string{name_of(match.status())}};
}

GameRecord finished(GameRecord record, Result result) {
  record.status = Status::finished;
  record.pause.reset();
  record.result = result;
  return record;
}

GameRecord aborted(GameRecord record) {
  return finished(std::move(record), {std::nullopt, Reason::aborted});
}

GameRecord paused(GameRecord record, Pause pause) {
  record.status = Status::paused;
  record.pause = pause;
  return record;
}

GameRecord resumed(GameRecord record) {
  record.status = Status::playing;
  record.pause.reset();
  ++record.seq;
  return record;
}

GameRecord forfeited(const Match& match, Side loser, Reason reason, Instant now) {
  if (!match.has_moved(loser)) return aborted(match.revision(now));
  return finished(match.revision(now), {other(loser), reason});
}

Ruling rule_on(const Caller& caller, const request::Move& move) {
  const auto path = path_from_numbers(std::array{move.from, move.to});
  if (!path) return play(caller, move.seq, path.error());
  return play(caller, move.seq, std::vector{Action{Hop{path->front(), path->back()}}});
}

Ruling rule_on(const Caller& caller, const request::EndChain& end) {
  return play(caller, end.seq, std::vector{Action::end_chain()});
}

Ruling rule_on(const Caller& caller, const request::Turn& turn) {
  const auto path = path_from_numbers(turn.path);
  return play(caller, turn.seq, path ? caller.match.state().actions_of(*path) : path.error());
}

Ruling rule_on(const Caller& caller, const request::Resign& /*resign*/) {
  if (caller.match.status() == Status::finished) return Unchanged{};
  if (caller.match.status() == Status::waiting) return aborted(caller.match.record());
  return finished(caller.match.revision(caller.now), {other(caller.side()), Reason::resigned});
}

Ruling rule_on(const Caller& caller, const request::Abort& /*abort*/) {
  if (caller.match.status() == Status::finished) return not_playing(caller.match);
  for (const Side side : both_sides) {
    if (plays(caller.you, side) && caller.match.has_moved(side)) {
      return Error{ErrorCode::not_allowed, "you have moved, so resign or offer a draw instead"};
    }
  }
  return aborted(caller.match.revision(caller.now));
}

Ruling rule_on(const Caller& caller, const request::Claim& /*claim*/) {
  const auto wait = time_to_claim(caller.match, caller.side(), caller.now);
  if (!wait)
    return Error{ErrorCode::not_allowed,
                 "only a game whose opponent has left, or stalls without a clock, can be claimed"};
  if (*wait > Millis{}) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*wait).count();
    return Error{ErrorCode::not_allowed, "the opponent has " + std::to_string(seconds) + " s more"};
  }
  return forfeited(caller.match, other(caller.side()), Reason::abandoned, caller.now);
}

Ruling rule_on(const Caller& caller, const request::Resume& /*resume*/) {
  const Match& match = caller.match;
  if (match.pause() != Pause::agreed) {
    return Error{ErrorCode::not_allowed,
                 match.pause() ? "this pause ends by itself" : "the game is not paused"};
  }
  if (!match.is_present(other(caller.side())))
    return Error{ErrorCode::not_allowed, "the opponent is not connected"};
  return resumed(match.record());
}

Ruling rule_on(const Caller& caller, const request::Hint& /*hint*/) {
  if (caller.match.is_between_people()) {
    return Error{ErrorCode::not_allowed, "hints are only for games against the Guru or oneself"};
  }
  if (auto error = check_turn(caller)) return *std::move(error);
  GameRecord record = caller.match.revision(caller.now);
  ++record.hints;
  return record;
}

}  // namespace battisi::referee
