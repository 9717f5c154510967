// What a seated player's request does to a match. These decide; they change nothing.
#pragma once

#include "server/referee/match.hpp"

namespace battisi::referee {

struct Unchanged {};
struct NewOffer {
  std::optional<protocol::OpenOffer> offer;
};
struct RematchAgreed {};

// NewActions and GameRecord are changes to save.
using Ruling =
    std::variant<protocol::Error, Unchanged, NewOffer, NewActions, GameRecord, RematchAgreed>;

struct Caller {
  const Match& match;
  protocol::You you;
  Instant now;

  // In pass and play, the side to move.
  Side side() const {
    if (you == protocol::You::both) return match.state().turn();
    return you == protocol::You::red ? Side::red : Side::blue;
  }
};

Ruling rule_on(const Caller& caller, const protocol::request::Move& move);
Ruling rule_on(const Caller& caller, const protocol::request::EndChain& end);
Ruling rule_on(const Caller& caller, const protocol::request::Turn& turn);
Ruling rule_on(const Caller& caller, const protocol::request::Resign& resign);
Ruling rule_on(const Caller& caller, const protocol::request::Abort& abort);
Ruling rule_on(const Caller& caller, const protocol::request::Claim& claim);
Ruling rule_on(const Caller& caller, const protocol::request::Resume& resume);
Ruling rule_on(const Caller& caller, const protocol::request::Hint& hint);
Ruling rule_on(const Caller& caller, const protocol::request::Offer& offer);
Ruling rule_on(const Caller& caller, const protocol::request::Accept& accept);
Ruling rule_on(const Caller& caller, const protocol::request::Decline& decline);

// The changes of status, for rulings and timeouts alike.
GameRecord finished(GameRecord record, Result result);
GameRecord aborted(GameRecord record);
GameRecord paused(GameRecord record, Pause pause);
GameRecord resumed(GameRecord record);
// A loss by flag or absence. Nobody loses without having played, so it may be an abort.
GameRecord forfeited(const Match& match, Side loser, Reason reason, Instant now);

protocol::Error stale_seq(const Match& match, std::int64_t seq);
protocol::Error not_playing(const Match& match);

}  // namespace battisi::referee
