// The requests and messages that go beyond playing a game. Unlike request::Body and MessageBody,
// these variants grow in later versions, so give a visitor a default.
#pragma once

#include <variant>

#include "battisi/protocol/organisers.hpp"
#include "battisi/protocol/people.hpp"
#include "battisi/protocol/ratings.hpp"
#include "battisi/protocol/review.hpp"
#include "battisi/protocol/tournaments.hpp"

namespace battisi::protocol {

using ClubRequest =
    std::variant<request::Players, request::Challenge, request::DeclineChallenge, request::Recovery,
                 request::Organise, admin::Request, request::Review, request::Ratings,
                 request::RatingHistory, request::Events, request::Event, request::Standings,
                 request::Pairings, request::EnterEvent, request::LeaveEvent,
                 request::ReadyForBoard>;

// A reply may also be a GameState, a GamesPage or an Error.
using ClubMessage =
    std::variant<PlayersPage, Person, Challenged, ChallengeClosed, RecoveryCode, Done, DoorState,
                 LogPage, Announcement, Notice, ReviewPage, RatingsPage, RatingHistoryPage,
                 EventState, EventsPage, StandingsPage, PairingsPage, Entry>;

}  // namespace battisi::protocol
