// What each request and message must declare. It is checked here, so that no other unit pays for
// it.
#include <algorithm>
#include <array>
#include <type_traits>

#include "battisi/protocol/club.hpp"

namespace battisi::protocol {
namespace {

template <class T, class... Each>
constexpr bool is_among(lists::Types<Each...> /*list*/) {
  return (std::is_same_v<T, Each> || ...);
}

template <class T>
constexpr bool is_fully_declared() {
  static_assert(IsRequest<T> || IsMessage<T>, "a request has a `Reply`, and a message `pushed`");
  static_assert(requires { T::about; } || std::is_same_v<T, Unknown>, "the schema needs `about`");
  if constexpr (IsRequest<T>) {
    static_assert(requires { &T::repeatable; }, "a request says whether it is `repeatable`");
    static_assert(std::is_void_v<typename T::Reply> || is_among<typename T::Reply>(MessageTypes{}),
                  "its Reply is not in the Catalogue");
    static_assert(
        IsAdminRequest<T> == requires { T::for_operator_alone; },
        "an organiser's request has a type that starts with admin_, and says whether it "
        "is `for_operator_alone`");
  } else if constexpr (IsMessage<T>) {
    static_assert(T::pushed || answers_one_of<T, RequestTypes> || std::is_same_v<T, Piece>,
                  "it is not pushed, and no request in the Catalogue has it as its Reply");
  }
  return true;
}

template <class... Each>
constexpr bool are_fully_declared(lists::Types<Each...> /*list*/) {
  return (is_fully_declared<Each>() && ...);
}

template <class... Each>
constexpr bool are_named_apart(lists::Types<Each...> /*list*/) {
  std::array names{Each::type...};
  std::sort(names.begin(), names.end());
  return std::adjacent_find(names.begin(), names.end()) == names.end();
}

static_assert(are_fully_declared(lists::Joined<request::Body, MessageBody, Catalogue>{}));
static_assert(are_named_apart(RequestTypes{}) && are_named_apart(MessageTypes{}),
              "two requests, or two messages, have one `type`");

}  // namespace
}  // namespace battisi::protocol
