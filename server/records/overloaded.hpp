// One visitor from several lambdas.
#pragma once

#include <variant>

namespace battisi {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <class... Any, class Variant>
bool holds(const Variant& value) {
  return (std::holds_alternative<Any>(value) || ...);
}

}  // namespace battisi
