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

template <class First, class... Others>
class OneOf;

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

// Whether a value of type Outer is a T, or may hold one at any depth.
template <class T, class Outer>
inline constexpr bool leads_to = std::is_same_v<T, Outer>;
template <class T, class... Each>
inline constexpr bool leads_to<T, OneOf<Each...>> =
    std::is_same_v<T, OneOf<Each...>> || (leads_to<T, Each> || ...);

// The first of Each that leads to T.
template <class T, class First, class... Others>
auto way_to() {
  if constexpr (leads_to<T, First>) {
    return std::type_identity<First>{};
  } else {
    return way_to<T, Others...>();
  }
}

// In a visitor such as `Overloaded<Handlers...>`, a handler that names its type must name one of
// Each.
template <class Handler, class... Each>
concept Reachable =
    !requires { &Handler::operator(); } || (std::is_invocable_v<const Handler&, Each&> || ...);
template <class Visitor, class... Each>
inline constexpr bool has_no_stray_handler = true;
template <template <class...> class Several, class... Handlers, class... Each>
inline constexpr bool has_no_stray_handler<Several<Handlers...>, Each...> =
    (Reachable<Handlers, Each...> && ...);

}  // namespace one_of

// It starts as its first type. One that was moved from may only be destroyed or assigned to. Where
// one of its types is a OneOf too, the explicit constructor, `get_if` and `get` reach into that.
template <class First, class... Others>
class OneOf {
  template <class T>
  using WayTo = typename decltype(one_of::way_to<T, First, Others...>())::type;

 public:
  OneOf() : OneOf(First{}) {}

  template <class Given, AnyOf<First, Others...> T = std::remove_cvref_t<Given>>
  OneOf(Given&& value)
      : value_(new T(std::forward<Given>(value)), one_of::destroy<T>), index_(index_of<T>) {}

  template <class Given, class T = std::remove_cvref_t<Given>>
    requires(!AnyOf<T, OneOf, First, Others...> && one_of::leads_to<T, OneOf>)
  explicit OneOf(Given&& value) : OneOf(WayTo<T>{std::forward<Given>(value)}) {}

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
    if constexpr (AnyOf<T, First, Others...>) {
      return is<T>() ? static_cast<const T*>(value_.get()) : nullptr;
    } else {
      const auto* inner = get_if<WayTo<T>>();
      return inner != nullptr ? inner->template get_if<T>() : nullptr;
    }
  }
  template <class T>
  T* get_if() {
    return const_cast<T*>(std::as_const(*this).template get_if<T>());
  }

  // Throws std::bad_variant_access if it holds another type.
  template <class T>
  const T& get() const {
    if (const T* value = get_if<T>()) return *value;
    throw std::bad_variant_access{};
  }
  template <class T>
  T& get() {
    return const_cast<T&>(std::as_const(*this).template get<T>());
  }

  template <class T>
  T& emplace() {
    *this = T{};
    return *get_if<T>();
  }

  // As with std::visit, a visitor that cannot take one of the types does not compile. Nor does
  // one with a handler for a type that is not here.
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
    static_assert(one_of::has_no_stray_handler<Visitor, Each...>, "a handler's type is not listed");
    assert(value_);
    static constexpr std::array calls{&one_of::call<Result, Each, Visitor>...};
    return calls[index_](visitor, value_.get());
  }

  std::unique_ptr<void, void (*)(void*)> value_;
  std::size_t index_;
};

}  // namespace battisi
