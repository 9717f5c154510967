#include "server/referee/match/decisions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <limits>

#include "server/referee/match/timeouts.hpp"
#include "server/referee/match/transitions.hpp"

namespace battisi::referee {
namespace {

using Actions = Expected<std::vector<Action>, Refusal>;

Error illegal(const Refusal& refused) {
  return refusal(cause::of(refused.violation), refused.message);
}

Error only_an_organiser_ends_it() {
  return refusal(cause::organiser_pause, "an organiser paused the game, and only one can end that");
}

std::optional<Error> check_turn(const Caller& caller) {
  const Side turn = caller.match.state().turn();
  if (caller.match.status() != Status::playing) return not_playing(caller.match);
  if (plays(caller.you, turn)) return std::nullopt;
  return Error{ErrorCode::not_your_turn, fmt::format("it is {}'s turn", name_of(turn))};
}

// The one check that every action passes: seq, status, turn, engine.
Decision play(const Caller& caller, std::int64_t seq, const Actions& actions) {
  const Match& match = caller.match;
  if (seq != match.record().seq) return stale_seq(match, seq);
  if (auto error = check_turn(caller)) return *std::move(error);
  if (!actions) return illegal(actions.error());

  assert(!actions->empty() && "the engine refuses a turn without an action");
  State state = match.state();
  NewActions played{match.id(), seq, {}};
  for (const Action action : *actions) {
    const auto next = state.after(action);
    if (!next) return illegal(next.error());
    state = *next;
    played.actions.push_back({action});
  }
  constexpr Millis longest{std::numeric_limits<std::uint32_t>::max()};
  played.actions[0].ms = static_cast<std::uint32_t>(
      std::min(caller.time_spent.value_or(match.time_on_action(caller.now)), longest).count());
  played.actions[0].nodes = caller.nodes;
  if (!state.result()) return played;

  GameRecord record = match.record();
  record.actions.insert(record.actions.end(), played.actions.begin(), played.actions.end());
  record.seq += std::ssize(played.actions);
  record.spent = {};
  return finished(std::move(record), *state.result());
}

}  // namespace

Error stale_seq(const Match& match, std::int64_t seq) {
  return refusal(cause::game_moved_on, fmt::format("seq is {}, not {}", match.record().seq, seq));
}

Error not_playing(const Match& match) {
  assert(match.status() != Status::playing);
  protocol::Cause why = cause::game_finished;
  if (match.status() == Status::waiting) why = cause::game_waiting;
  if (match.status() == Status::paused) why = cause::game_paused;
  return refusal(why, fmt::format("the game is {}", name_of(match.status())));
}

Error not_in_a_strict_game(std::string_view what) {
  return refusal(cause::strict_game, fmt::format("a strict game has no {}", what));
}

Decision decide(const Caller& caller, const request::Move& move) {
  const auto path = path_from_numbers(std::array{move.from, move.to});
  if (!path) return play(caller, move.seq, path.error());
  return play(caller, move.seq, std::vector{Action{Hop{path->front(), path->back()}}});
}

Decision decide(const Caller& caller, const request::EndChain& end) {
  return play(caller, end.seq, std::vector{Action::end_chain()});
}

Decision decide(const Caller& caller, const request::Turn& turn) {
  const auto path = path_from_numbers(turn.path);
  return play(caller, turn.seq, path ? caller.match.state().actions_of(*path) : path.error());
}

Decision decide(const Caller& caller, const request::Resign& resign) {
  if (resign.ruling.value_or(RulingKind::engine_failed) != RulingKind::engine_failed)
    return refusal(cause::bad_field, "ruling must be engine_failed", {.field = "ruling"});
  if (caller.match.status() == Status::finished) return Unchanged{};
  if (caller.match.status() == Status::waiting) return aborted(caller.match.record());
  GameRecord record = caller.match.revision(caller.now);
  record.ruling = resign.ruling;
  return finished(std::move(record), Result{other(caller.side()), Reason::resigned});
}

Decision decide(const Caller& caller, const request::Abort& /*abort*/) {
  if (caller.match.status() == Status::finished) return not_playing(caller.match);
  if (caller.match.record().strict && caller.match.status() != Status::waiting)
    return not_in_a_strict_game("abort");
  if (caller.match.pause() == PauseKind::organiser) return only_an_organiser_ends_it();
  const auto wait = time_to_abort(caller.match, caller.side(), caller.now);
  for (const Side side : both_sides) {
    if (plays(caller.you, side) && caller.match.has_moved(side) && wait != Millis{}) {
      if (wait) {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(*wait).count();
        return refusal(cause::abort_too_early,
                       fmt::format("the opponent has {} s more to come back", seconds),
                       {.retry = wait});
      }
      return refusal(cause::has_moved, "you have moved, so resign or offer a draw instead");
    }
  }
  return aborted(caller.match.revision(caller.now));
}

Decision decide(const Caller& caller, const request::Claim& /*claim*/) {
  if (caller.match.record().strict) return not_in_a_strict_game("claim");
  const auto wait = time_to_claim(caller.match, caller.side(), caller.now);
  if (!wait)
    return refusal(
        cause::no_claim,
        "only a game whose opponent has left, or stalls without a clock, can be claimed");
  if (*wait > Millis{}) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*wait).count();
    return refusal(cause::claim_too_early, fmt::format("the opponent has {} s more", seconds),
                   {.retry = wait});
  }
  return forfeited(caller.match, other(caller.side()), Reason::abandoned, caller.now);
}

Decision decide(const Caller& caller, const request::Resume& /*resume*/) {
  const Match& match = caller.match;
  if (match.pause() == PauseKind::organiser) return only_an_organiser_ends_it();
  if (match.pause() != PauseKind::agreed) {
    return refusal(match.pause() ? cause::pause_ends_by_itself : cause::not_paused,
                   match.pause() ? "this pause ends by itself" : "the game is not paused");
  }
  if (!match.is_present(other(caller.side())))
    return refusal(cause::opponent_absent, "the opponent is not connected");
  return resumed(match.record());
}

Decision decide(const Caller& caller, const request::Hint& /*hint*/) {
  if (caller.match.record().strict) return not_in_a_strict_game("hint");
  if (caller.match.is_between_people()) {
    return refusal(cause::hint_between_people,
                   "hints are only for games against the Guru or oneself");
  }
  if (auto error = check_turn(caller)) return *std::move(error);
  return HintGranted{};
}

}  // namespace battisi::referee
