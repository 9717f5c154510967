#include "server/referee/news/views.hpp"

#include "server/records/views.hpp"
#include "server/referee/club_desk.hpp"
#include "server/referee/match/decisions.hpp"
#include "server/referee/match/timeouts.hpp"

namespace battisi::referee {
namespace {

void complete_seats(protocol::Seats& seats, const Match& match, const Context& context) {
  if (match.record().rated) context.club->add_ratings(match.record(), seats);
  for (const Side side : both_sides) {
    if (!seats[side]) continue;
    seats[side]->looks = match.looks()[side];
    seats[side]->connected = match.is_present(side);
    seats[side]->reconnect = window_left(match, side, context.now);
  }
}

}  // namespace

protocol::GameState state_of(const Match& match, const Context& context) {
  const Instant now = context.now;
  const GameRecord& record = match.record();
  const State& state = match.state();
  const bool playing = match.status() == Status::playing;
  protocol::GameState view{.game = record.id,
                           .status = match.status(),
                           .seq = record.seq,
                           .ply = static_cast<int>(record.actions.size()),
                           .position = state.position(),
                           .chain = state.chain(),
                           .legal = playing ? state.legal_hops() : std::vector<Hop>{},
                           .can_end_chain = playing && state.can_end_chain(),
                           .last = match.game().last_turn(),
                           .players = public_seats(record),
                           .rules = record.rules,
                           .offer = match.offer(),
                           .pause = public_pause(match.pause()),
                           .result = public_result(record),
                           .rematch = record.rematch,
                           .patient = if_true(record.patient),
                           .kind = kind_of(record),
                           .paused_by_organiser = if_true(record.pause == PauseKind::organiser),
                           .declined = if_true(record.declined)};
  if (!record.listed) view.listed = false;
  if (record.kept_for) view.kept_for = public_player(*record.kept_for);
  for (const Side side : both_sides) {
    if (match.has_moved(side)) continue;
    if (!view.unmoved) view.unmoved.emplace();
    view.unmoved->push_back(side);
  }
  if (record.turn_limit && playing) view.turn_left = match.turn_time_left(now);
  complete_seats(view.players, match, context);
  if (view.kind.event) context.club->add_stage(record, *view.kind.event);
  if (record.clock) {
    view.clock = {*record.clock,
                  {match.time_left(Side::red, now), match.time_left(Side::blue, now)},
                  playing ? std::optional{state.turn()} : std::nullopt};
  }
  return view;
}

protocol::OwnView own_view_of(const Match& match, std::optional<protocol::You> you, Instant now) {
  if (!you) return {};
  const Side side = Caller{match, *you, now}.side();
  return {you, time_to_claim(match, side, now), time_to_abort(match, side, now)};
}

protocol::GameState state_of(const Match& match, std::optional<protocol::You> you,
                             const Context& context) {
  return own_view_of(match, you, context.now).applied_to(state_of(match, context));
}

protocol::Listing listing_of(const Match& match, const Context& context) {
  protocol::Listing listing =
      listing_of(match.record(), static_cast<int>(match.record().actions.size()));
  listing.status = match.status();
  complete_seats(listing.players, match, context);
  return listing;
}

protocol::Challenged challenge_of(const GameRecord& waiting) {
  const Side host = waiting.seats.red ? Side::red : Side::blue;
  return {.game = waiting.id,
          .from = public_player({*waiting.player_at(host), waiting.seats[host]->name}),
          .side = other(host),
          .rules = waiting.rules,
          .clock = waiting.clock,
          .start = waiting.has_set_position() ? std::optional{waiting.start} : std::nullopt,
          .patient = if_true(waiting.patient),
          .kind = kind_of(waiting)};
}

}  // namespace battisi::referee
