// Every request that this server reads, and every message that it writes.
//
// Programs visit request::Body and MessageBody exhaustively, so those never grow. These do, which
// is why this header is not installed. They take their types from the installed variants.
#pragma once

#include "battisi/protocol/club.hpp"
#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/requests.hpp"
#include "protocol/one_of.hpp"

namespace battisi::protocol {

// The OneOf with the types of one or two variants. A variant among those becomes a OneOf too.
template <class T, class More = std::variant<>>
struct Boxing {
  using Type = T;
};
template <class... Each, class... More>
struct Boxing<std::variant<Each...>, std::variant<More...>> {
  using Type = OneOf<typename Boxing<Each>::Type..., typename Boxing<More>::Type...>;
};

using AnyAdminRequest = Boxing<admin::Request>::Type;
using AnyClubRequest = Boxing<ClubRequest>::Type;  // One of its types is AnyAdminRequest.
using AnyRequest = Boxing<request::Body, std::variant<ClubRequest>>::Type;
using AnyMessage = Boxing<MessageBody, ClubMessage>::Type;

struct ServedRequest {
  AnyRequest body;
  std::optional<RequestId> id;
};

struct ServedMessage {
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

// A copy of what an installed variant holds.
template <class Any, class Variant>
Any boxed(const Variant& body) {
  const auto copy = []<class T>(const T& each) -> Any {
    if constexpr (requires { each.type; }) {
      return each;
    } else {
      return boxed<typename Boxing<T>::Type>(each);
    }
  };
  return std::visit(copy, body);
}

// A copy as an installed variant, if that has the type.
template <class Variant, class Any>
std::optional<Variant> unboxed(const Any& body) {
  return body.visit([]<class T>(const T& each) {
    if constexpr (std::is_constructible_v<Variant, std::in_place_type_t<T>, const T&>) {
      return std::optional<Variant>{std::in_place, std::in_place_type<T>, each};
    } else {
      return std::optional<Variant>{};
    }
  });
}

}  // namespace battisi::protocol
