// What a client hears of people, organisers, reviews, ratings and events. Later versions add
// alternatives to both variants, so give a visitor a default.
#pragma once

#include <variant>

#include "battisi/protocol/club.hpp"
#include "battisi/protocol/errors.hpp"

namespace battisi::client {

// To a protocol::ClubRequest.
using ClubReply =
    std::variant<protocol::Error, protocol::GameState, protocol::GamesPage, protocol::PlayersPage,
                 protocol::RecoveryCode, protocol::Done, protocol::DoorState, protocol::LogPage,
                 protocol::ReviewPage, protocol::RatingsPage, protocol::RatingHistoryPage,
                 protocol::EventState, protocol::EventsPage, protocol::StandingsPage,
                 protocol::PairingsPage, protocol::Entry>;

// What comes unasked, and is no Event. Open challenges and entries come again after each Connected,
// so forget the earlier ones then. Names and texts are other people's: pass them through
// printable().
using News =
    std::variant<protocol::Person, protocol::Challenged, protocol::ChallengeClosed,
                 protocol::Announcement, protocol::Notice, protocol::EventState, protocol::Entry>;

}  // namespace battisi::client
