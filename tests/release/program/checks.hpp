// Ways to depend on a header as closely as a user's program may.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <source_location>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace released {

inline void require(bool holds, std::source_location at = std::source_location::current()) {
  if (!holds) throw std::logic_error{std::string{at.file_name()} + ":" + std::to_string(at.line())};
}

// An aggregate starts with these members, of these types, in this order and with none between
// them, so `T{a, b}` and `T{.a = a, .b = b}` keep their meaning. More may follow.
template <class... Types, class T>
void has_members(Types T::*... members) {
  const T value{Types{}...};
  const auto* start = reinterpret_cast<const char*>(&value);
  std::size_t end = 0;
  const auto follows = [&](const void* member, std::size_t size, std::size_t alignment) {
    const std::size_t offset = (end + alignment - 1) / alignment * alignment;
    end = offset + size;
    return member == start + offset;
  };
  if (!(follows(&(value.*members), sizeof(Types), alignof(Types)) && ...)) {
    throw std::logic_error{std::string{"members have moved: "} +
                           std::source_location::current().function_name()};
  }
}

template <class Enum>
constexpr bool numbered_in_order(std::initializer_list<Enum> values) {
  int number = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != number++) return false;
  }
  return true;
}

// For the words of an enumeration that may grow at its end.
constexpr bool starts_with(const auto& names, const auto& first) {
  return names.size() >= first.size() && std::equal(first.begin(), first.end(), names.begin());
}

template <class Variant, class... Alternatives>
constexpr bool has_alternatives =
    (std::is_constructible_v<Variant, std::in_place_type_t<Alternatives>> && ...);

// A visitor for exactly these alternatives, without a catch-all. It gives the place in the list.
template <class... Alternatives>
struct Visitor {
  template <class T>
    requires(std::is_same_v<T, Alternatives> || ...)
  std::size_t operator()(const T& /*alternative*/) const {
    std::size_t place = 0;
    static_cast<void>(((std::is_same_v<T, Alternatives> || (++place, false)) || ...));
    return place;
  }
};

template <class Variant, class... Alternatives>
void visit_exhaustively() {
  const auto visit = [](const Variant& value) {
    require(std::visit(Visitor<Alternatives...>{}, value) == value.index());
  };
  (visit(Alternatives{}), ...);
}

}  // namespace released
