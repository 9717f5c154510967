// The decisions on draws, takebacks, pauses and rematches.
#include <algorithm>
#include <cassert>

#include "server/referee/match/decisions.hpp"
#include "server/referee/match/transitions.hpp"

namespace battisi::referee {
namespace {

using protocol::OfferKind;
using protocol::OpenOffer;

constexpr int most_declined_offers = 3;

std::optional<Error> check_offer(const Match& match, OpenOffer offer) {
  const GameRecord& record = match.record();
  if (offer.kind == OfferKind::rematch) {
    if (record.rematch)
      return refusal(cause::rematch_exists, "the rematch is game " + *record.rematch);
    if (record.result && record.seats.red && record.seats.blue) return std::nullopt;
    return refusal(cause::no_rematch, "a rematch follows a finished game with two players");
  }
  if (record.strict && offer.kind != OfferKind::draw)
    return not_in_a_strict_game(name_of(offer.kind));
  const bool in_pause = offer.kind == OfferKind::draw && match.status() == Status::paused;
  if (match.status() != Status::playing && !in_pause) return not_playing(match);
  if (offer.kind == OfferKind::takeback && !match.has_moved(offer.by)) {
    return refusal(cause::nothing_to_take_back, "you have no turn to take back");
  }
  return std::nullopt;
}

// The clocks follow from the actions that remain.
GameRecord taken_back(const Match& match, Side asker, Instant now) {
  const auto turns = match.game().turns();
  const auto latest = std::find_if(turns.rbegin(), turns.rend(),
                                   [&](const PlayedTurn& each) { return each.turn.side == asker; });
  assert(latest != turns.rend() && "only a side that has moved may ask");
  GameRecord record = match.record();
  record.actions.resize(latest->first_action);
  record.spent = {};
  ++record.seq;
  ++record.takebacks;
  // An organiser may have taken away time that only the increments of those turns had given.
  for (const Side side : both_sides) {
    if (record.added_time[side] >= Millis{}) continue;
    const Millis taken = -std::exchange(record.added_time[side], {});
    const Millis spare =
        Match{record, now}.time_left(side, now) - protocol::TimeControl::shortest_base;
    record.added_time[side] = -std::clamp(spare, Millis{}, taken);
  }
  return record;
}

Decision agreed(const Match& match, OpenOffer offer, Instant now) {
  switch (offer.kind) {
    case OfferKind::draw:
      return finished(match.revision(now), Result{std::nullopt, Reason::agreed});
    case OfferKind::takeback: return taken_back(match, offer.by, now);
    case OfferKind::pause: return paused(match.revision(now), PauseKind::agreed);
    case OfferKind::rematch: break;
  }
  return RematchAgreed{};
}

std::optional<Error> check_answer(const Caller& caller, OfferKind kind,
                                  std::optional<std::int64_t> seq) {
  if (seq && *seq != caller.match.record().seq) return stale_seq(caller.match, *seq);
  if (caller.match.offer() == OpenOffer{kind, other(caller.side())}) return std::nullopt;
  return Error{ErrorCode::no_offer,
               "the other side has no " + std::string{name_of(kind)} + " on offer"};
}

}  // namespace

Decision decide(const Caller& caller, const request::Offer& offer) {
  const Match& match = caller.match;
  if (offer.seq && *offer.seq != match.record().seq) return stale_seq(match, *offer.seq);
  if (match.offer() == OpenOffer{offer.kind, other(caller.side())})
    return agreed(match, *match.offer(), caller.now);

  OpenOffer made{offer.kind, caller.side()};
  if (match.is_against_self() && match.game().last_turn()) made.by = match.game().last_turn()->side;
  if (auto error = check_offer(match, made)) return *std::move(error);
  if (match.offers_declined(made.by) >= most_declined_offers) {
    return refusal(cause::offers_declined,
                   match.record().result
                       ? "three of your offers were declined"
                       : "three of your offers were declined; make a move before the next",
                   {.limit = most_declined_offers});
  }
  if (match.is_between_people()) return NewOffer{made};
  if (made.kind == OfferKind::draw && !match.is_against_self()) {
    const std::optional<bool> is_taken = match.guru_takes_draw();
    if (!is_taken) return DrawToJudge{other(made.by)};
    if (!*is_taken) return refusal(cause::guru_plays_on, "the Guru stands better, and plays on");
  }
  return agreed(match, made, caller.now);
}

Decision decide(const Caller& caller, const request::Accept& accept) {
  if (auto error = check_answer(caller, accept.kind, accept.seq)) return *std::move(error);
  return agreed(caller.match, *caller.match.offer(), caller.now);
}

Decision decide(const Caller& caller, const request::Decline& decline) {
  if (auto error = check_answer(caller, decline.kind, decline.seq)) return *std::move(error);
  return OfferDeclined{};
}

}  // namespace battisi::referee
