// Any request or message, of games or of the club. Later versions add types, so give a visitor a
// default.
//
//   const AnyRequest request{admin::Kick{"p7"}};
//   if (const auto* kick = request.get_if<admin::Kick>()) ...
#pragma once

#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "battisi/protocol/club.hpp"
#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/one_of.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::protocol {

using AnyAdminRequest = lists::Derived<OneOf, admin::Request>;

namespace lists {
template <class T>
using WithAnyAdmin =
    Types<std::conditional_t<std::is_same_v<T, admin::Request>, AnyAdminRequest, T>>;
}  // namespace lists

// Each of these has the one before it among its types.
using AnyClubRequest = lists::Derived<OneOf, ClubRequest, lists::WithAnyAdmin>;
using AnyRequest =
    lists::Derived<OneOf, lists::Joined<request::Body, lists::Types<AnyClubRequest>>>;

using AnyMessage = lists::Derived<OneOf, MessageTypes>;

// As Request and Message.
struct RequestLine {
  AnyRequest body;
  std::optional<RequestId> id;
};
struct MessageLine {
  AnyMessage body;
  std::optional<RequestId> re;
};

// As std::visit, of a variant or a OneOf, and on into a type that is one of those itself.
template <class Visitor, class Body>
decltype(auto) visit_innermost(const Visitor& visitor, Body& body) {
  const auto step = [&](auto& each) {
    if constexpr (requires { each.type; }) {
      return visitor(each);
    } else {
      return visit_innermost(visitor, each);
    }
  };
  if constexpr (requires { body.index(); }) {
    return std::visit(step, body);
  } else {
    return body.visit(step);
  }
}

template <class Body>
std::string_view type_of(const Body& body) {
  return visit_innermost([](const auto& each) { return each.type; }, body);
}

// A copy of what a variant holds: `boxed<AnyRequest>(club_request)`.
template <class Any, class Variant>
Any boxed(const Variant& body) {
  return visit_innermost([](const auto& each) { return Any{each}; }, body);
}

// A copy as a variant, if that has the type: `unboxed<MessageBody>(message)`.
template <class Variant, class Any>
std::optional<Variant> unboxed(const Any& body) {
  const auto copy = []<class T>(const T& each) {
    if constexpr (std::is_constructible_v<Variant, std::in_place_type_t<T>, const T&>) {
      return std::optional<Variant>{std::in_place, std::in_place_type<T>, each};
    } else {
      return std::optional<Variant>{};
    }
  };
  return visit_innermost(copy, body);
}

}  // namespace battisi::protocol
