// The fields of any object on the wire. The engine's types know nothing of it, so theirs are here.
#pragma once

#include <concepts>
#include <type_traits>

#include "battisi/protocol/club.hpp"

namespace battisi::protocol::wire {

// Const for the encoder, mutable for the decoder.
template <class T, class Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

// Of a struct that only names its subject. With a second member, it does not compile.
template <class T>
void subject(auto& io, T& object) {
  auto& [only_member] = object;
  if constexpr (requires { object.game; }) {
    io.always("game", only_member, game_id);
  } else if constexpr (IsRequest<T> && requires { object.player; }) {
    io.always("player", only_member, player_choice);
  } else {
    static_assert(IsRequest<T> && requires { object.event; }, "this struct needs `fields`");
    io.always("event", only_member, event_choice);
  }
}

template <class Io, class T>
void fields(Io& io, T& object) {
  if constexpr (Is<T, Rules>) {
    RuleChoices::fields(io, object);
  } else if constexpr (Is<T, Seats>) {
    io.always("red", object.red);
    io.always("blue", object.blue);
  } else if constexpr (Is<T, Result>) {
    io.always("winner", object.winner);
    io.always("reason", object.reason);
  } else if constexpr (Is<T, Turn>) {
    io.always("side", object.side);
    io.always("path", object.path, Note{.least = 2, .most = longest_path});
    io.always("captured", object.captured, Note{.most = beads_per_side});
  } else if constexpr (requires { T::fields(io, object); }) {
    T::fields(io, object);
  } else if constexpr (!std::is_empty_v<T>) {
    subject(io, object);
  }
}

}  // namespace battisi::protocol::wire
