// What a seated player's request does to a match. These decide; they change nothing.
#pragma once

#include "server/referee/match/match.hpp"

namespace battisi::referee {

struct Unchanged {};
struct NewOffer {
  protocol::OpenOffer offer;
};
struct OfferDeclined {};
struct RematchAgreed {};
struct HintGranted {};
// The request can be decided once the Guru has said whether it takes a draw.
struct DrawToJudge {
  Side guru = Side::blue;
};

// NewActions and GameRecord are changes to save.
using Decision = std::variant<Error, Unchanged, NewOffer, OfferDeclined, NewActions, GameRecord,
                              RematchAgreed, HintGranted, DrawToJudge>;

struct Caller {
  const Match& match;
  protocol::You you;
  Instant now;
  std::uint32_t nodes = 0;           // What the Guru searched, when it is the caller.
  std::optional<Millis> time_spent;  // On the action when it was read, if it has waited since.

  // In pass and play, the side to move.
  Side side() const {
    if (you == protocol::You::both) return match.state().turn();
    return you == protocol::You::red ? Side::red : Side::blue;
  }
};

Decision decide(const Caller& caller, const request::Move& move);
Decision decide(const Caller& caller, const request::EndChain& end);
Decision decide(const Caller& caller, const request::Turn& turn);
Decision decide(const Caller& caller, const request::Resign& resign);
Decision decide(const Caller& caller, const request::Abort& abort);
Decision decide(const Caller& caller, const request::Claim& claim);
Decision decide(const Caller& caller, const request::Resume& resume);
Decision decide(const Caller& caller, const request::Hint& hint);
Decision decide(const Caller& caller, const request::Offer& offer);
Decision decide(const Caller& caller, const request::Accept& accept);
Decision decide(const Caller& caller, const request::Decline& decline);

// The requests that only a seated player may make, and that these functions decide.
template <class Request>
concept Decidable =
    requires(const Caller& caller, const Request& request) { decide(caller, request); };

Error stale_seq(const Match& match, std::int64_t seq);
Error not_playing(const Match& match);
// `what` is such as "hint".
Error not_in_a_strict_game(std::string_view what);

}  // namespace battisi::referee
