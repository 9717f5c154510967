// Lists of types, and how one is derived from others.
#pragma once

#include <type_traits>

namespace battisi::protocol::lists {

template <class... Each>
struct Types {};

// Only for decltype.
template <class... First, class... Second>
Types<First..., Second...> operator+(Types<First...>, Types<Second...>);

template <class T>
using Same = Types<T>;
template <bool wanted, class T>
using If = std::conditional_t<wanted, Types<T>, Types<>>;

template <template <class...> class Result, template <class> class Choice, class List>
struct Deriving;
template <template <class...> class Result, template <class> class Choice,
          template <class...> class List, class... Each>
struct Deriving<Result, Choice, List<Each...>> {
  template <class... Chosen>
  static std::type_identity<Result<Chosen...>> of(Types<Chosen...>);
  using Type = typename decltype(of((Types<>{} + ... + Choice<Each>{})))::type;
};

// A Result, such as std::variant, in which the Types `Choice<T>` take the place of each T of List.
template <template <class...> class Result, class List, template <class> class Choice = Same>
using Derived = typename Deriving<Result, Choice, List>::Type;

template <class... Lists>
using Joined = decltype((Types<>{} + ... + Derived<Types, Lists>{}));

}  // namespace battisi::protocol::lists
