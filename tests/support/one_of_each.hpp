// A value of each of a OneOf's types, so that a test cannot miss a new one.
#pragma once

#include <vector>

#include "battisi/protocol/any.hpp"

namespace battisi::test {

// It goes on into a type that is a OneOf itself.
template <class Any>
std::vector<Any> one_of_each() {
  std::vector<Any> all;
  const auto add = [&]<class Each>(const Each& each) {
    if constexpr (requires { each.type; }) {
      all.emplace_back(each);
    } else {
      for (Each& inner : one_of_each<Each>()) all.emplace_back(std::move(inner));
    }
  };
  [&]<class... Each>(const OneOf<Each...>& /*any*/) { (add(Each{}), ...); }(Any{});
  return all;
}

}  // namespace battisi::test
