// The requests and messages that go beyond playing a game: those of catalogue.hpp. Unlike
// request::Body and MessageBody, these variants grow in later versions, so give a visitor a
// default.
#pragma once

#include <type_traits>
#include <variant>

#include "battisi/protocol/catalogue.hpp"
#include "battisi/protocol/organisers.hpp"

namespace battisi::protocol {

namespace lists {
template <class T>
using IfRequest = If<IsRequest<T>, T>;
template <class T>
using IfMessage = If<IsMessage<T>, T>;
template <class T>
using WithAdminAsOne =
    std::conditional_t<std::is_same_v<T, std::variant_alternative_t<0, admin::Request>>,
                       Types<admin::Request>, If<!IsAdminRequest<T>, T>>;
}  // namespace lists

using ClubRequestTypes = lists::Derived<lists::Types, Catalogue, lists::IfRequest>;

// All organisers' requests are one alternative, an admin::Request.
using ClubRequest = lists::Derived<std::variant, ClubRequestTypes, lists::WithAdminAsOne>;

// A reply may also be one of MessageBody.
using ClubMessage = lists::Derived<std::variant, Catalogue, lists::IfMessage>;

// Those of games too.
using RequestTypes = lists::Joined<request::Body, ClubRequestTypes>;
using MessageTypes = lists::Joined<MessageBody, ClubMessage>;

}  // namespace battisi::protocol
