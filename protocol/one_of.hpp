// A value of one of many types, kept on the heap.
//
// For each long std::variant that a unit moves or destroys, libstdc++ makes functions in proportion
// to the square of its length, which takes the compiler seconds. Here a unit pays only for the
// types that it makes, visits or copies.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

namespace battisi {

template <class T, class... Any>
concept AnyOf = (std::is_same_v<T, Any> || ...);

// These are outside the class so that all lists share them, and their symbols stay short.
namespace one_of {

template <class T>
void destroy(void* value) {
  delete static_cast<T*>(value);
}

template <class Result, class T, class Visitor>
Result call(const Visitor& visitor, void* value) {
  return visitor(*static_cast<T*>(value));
}

}  // namespace one_of

// It starts as its first type. One that was moved from may only be destroyed or assigned to.
template <class First, class... Others>
class OneOf {
 public:
  OneOf() : OneOf(First{}) {}

  template <class Given, AnyOf<First, Others...> T = std::remove_cvref_t<Given>>
  OneOf(Given&& value)
      : value_(new T(std::forward<Given>(value)), one_of::destroy<T>), index_(index_of<T>) {}

  OneOf(const OneOf& other) : OneOf(other.visit([](const auto& each) { return OneOf{each}; })) {}
  OneOf(OneOf&&) noexcept = default;
  OneOf& operator=(const OneOf& other) {
    if (this != &other) *this = OneOf{other};
    return *this;
  }
  OneOf& operator=(OneOf&&) noexcept = default;
  ~OneOf() = default;

  template <AnyOf<First, Others...>... Any>
  bool is() const {
    assert(value_);
    return ((index_ == index_of<Any>) || ...);
  }

  // Null if it holds another type.
  template <class T>
  const T* get_if() const {
    return is<T>() ? static_cast<const T*>(value_.get()) : nullptr;
  }
  template <class T>
  T* get_if() {
    return is<T>() ? static_cast<T*>(value_.get()) : nullptr;
  }

  // Throws std::bad_variant_access if it holds another type.
  template <class T>
  const T& get() const {
    if (!is<T>()) throw std::bad_variant_access{};
    return *get_if<T>();
  }
  template <class T>
  T& get() {
    if (!is<T>()) throw std::bad_variant_access{};
    return *get_if<T>();
  }

  template <class T>
  T& emplace() {
    *this = T{};
    return *get_if<T>();
  }

  // As with std::visit, a visitor that cannot take one of the types does not compile.
  template <class Visitor>
  decltype(auto) visit(const Visitor& visitor) const {
    return visit_as<decltype(visitor(std::declval<const First&>())), const First, const Others...>(
        visitor);
  }
  template <class Visitor>
  decltype(auto) visit(const Visitor& visitor) {
    return visit_as<decltype(visitor(std::declval<First&>())), First, Others...>(visitor);
  }

 private:
  template <class T>
  static constexpr std::size_t index_of = [] {
    constexpr std::array matches{std::is_same_v<T, First>, std::is_same_v<T, Others>...};
    std::size_t index = 0;
    while (!matches[index]) ++index;
    return index;
  }();

  template <class Result, class... Each, class Visitor>
  Result visit_as(const Visitor& visitor) const {
    assert(value_);
    static constexpr std::array calls{&one_of::call<Result, Each, Visitor>...};
    return calls[index_](visitor, value_.get());
  }

  std::unique_ptr<void, void (*)(void*)> value_;
  std::size_t index_;
};

}  // namespace battisi
