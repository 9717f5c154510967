// What a client hears of people, organisers, reviews, ratings and events. Later versions add
// alternatives to both variants, so give a visitor a default.
#pragma once

#include <variant>

#include "battisi/protocol/club.hpp"
#include "battisi/protocol/errors.hpp"

namespace battisi::protocol::lists {
template <class T>
using IfClubReply = If<answers_one_of<T, ClubRequestTypes>, T>;
template <class T>
using IfPushed = If<T::pushed, T>;
using ClubReplies = Joined<Types<Error>, Derived<Types, MessageTypes, IfClubReply>>;
}  // namespace battisi::protocol::lists

namespace battisi::client {

// An Error, or the Reply of a protocol::ClubRequest.
using ClubReply = protocol::lists::Derived<std::variant, protocol::lists::ClubReplies>;

// Each protocol::ClubMessage that is `pushed`. Open challenges and entries come again after each
// Connected, so forget the earlier ones then. Names and texts are other people's: pass them through
// printable().
using News =
    protocol::lists::Derived<std::variant, protocol::ClubMessage, protocol::lists::IfPushed>;

}  // namespace battisi::client
