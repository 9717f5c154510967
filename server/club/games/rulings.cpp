#include "server/club/games/rulings.hpp"

#include <fmt/core.h>

#include "server/referee/match/decisions.hpp"
#include "server/referee/match/transitions.hpp"
#include "server/referee/sessions/sessions.hpp"
#include "server/scoring/knockout.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

using protocol::Verdict;

[[noreturn]] void refuse_for(const Match& match, Error error) {
  refuse(about_game(match.id(), std::move(error)));
}

// A save would end a pause for storage without raising seq, and clients would not move again.
void check_is_under_way(const Match& match) {
  if (match.status() == Status::waiting || match.status() == Status::finished)
    refuse_for(match, not_playing(match));
  if (match.pause() == PauseKind::storage) refuse_for(match, storage_unavailable());
}

}  // namespace

GameRecord with_result(const Match& match, Verdict verdict, const std::optional<NamedPlayer>& by,
                       Instant now) {
  GameRecord record = match.revision(now);
  if (match.status() == Status::waiting && verdict != Verdict::abort)
    refuse_for(match, not_playing(match));
  if (record.origin || record.is_dropped())
    refuse_for(match, refusal(cause::not_correctable,
                              "only a game that was played and archived here can be corrected"));
  record.ruling = RulingKind::organiser;
  record.ruled_by = by ? std::optional{by->id} : std::nullopt;
  record.own_ruling = by && record.seats_player(by->id);
  ++record.rulings;
  record.result.reset();
  return finished(std::move(record), Ending{verdict});
}

GameRecord with_pause(const Match& match, Instant now) {
  check_is_under_way(match);
  GameRecord record = match.revision(now);
  record.status = Status::paused;
  record.pause = PauseKind::organiser;
  return record;
}

GameRecord without_pause(const Match& match) {
  check_is_under_way(match);
  if (!match.pause()) refuse_for(match, refusal(cause::not_paused, "the game is not paused"));
  GameRecord record = match.record();
  // The limit on this turn, or on a first move, starts afresh. The clock stays as it is.
  if (const auto allowed = match.allowance();
      allowed && allowed->limit != Match::Allowance::Limit::clock) {
    if (record.clock) record.added_time[match.state().turn()] -= record.spent;
    record.spent = {};
  }
  return resumed(std::move(record));
}

GameRecord with_added_time(const Match& match, Side side, Millis time, Instant now) {
  using protocol::TimeControl;
  check_is_under_way(match);
  if (!match.record().clock) refuse_for(match, refusal(cause::no_clock, "the game has no clock"));
  if (time < Millis{} && match.time_left(side, now) + time < TimeControl::shortest_base)
    refuse_for(match, refusal(cause::time_out_of_range,
                              "that would leave less than a second on the clock"));
  GameRecord record = match.revision(now);
  record.added_time[side] += time;
  if (std::chrono::abs(record.added_time[side]) > TimeControl::longest)
    refuse_for(match, refusal(cause::time_out_of_range, "a clock may be changed by 24 h in all"));
  return record;
}

void check_may_score(const EventRecord& event, const PairingRecord& game) {
  if (event.header.format != EventFormat::knockout) return;
  if (game.outcome && scoring::has_next_game_begun(event, game))
    refuse(refusal(cause::next_game_begun,
                   "in a knockout, a result stands once the next game has begun"));
  for (const scoring::Board& before : scoring::boards_of(event, game.place.round - 1)) {
    if (before.next_game() == nullptr || (before.number() + 1) / 2 != game.place.board) continue;
    refuse(refusal(cause::board_open, fmt::format("board {} of round {} has no result yet",
                                                  before.number(), before.round())));
  }
}

Verdict verdict_against(const Match& match, PlayerId player) {
  if (match.status() == Status::waiting || match.is_against_self()) return Verdict::abort;
  return match.record().seats_player(Side::red, player) ? Verdict::blue : Verdict::red;
}

}  // namespace battisi::club
