// How a struct declares its line. The codec, the lists of types and schema.json follow from this.
//
//   type                 Its name on the wire.
//   about                Its description in the schema.
//   Reply                Of a request: what answers it, unless an Error does. Or void.
//   repeatable           Of a request: a second copy changes nothing, so it may be sent again.
//                        A member function, where that depends on the request's values.
//   for_operator_alone   Of an organiser's request: only the local socket takes it.
//   pushed               Of a message: it may come unasked.
//   lacks                Any keys of `fields` that a line of this type never has.
//
// `fields(io, self)` names each member once, for reading, writing and describing:
//
//   io.always(key, member)   Null stands for an empty optional.
//   io.if_set(key, member)   An empty optional is left out, and so is a clock with no time.
//   io.fields_of(member)     Its fields stand in this object.
//   io.pin(member)           Four digits under `pin`, which may come as a number.
//   io.only_these()          In a request, any other key is an error.
//
// The first two may also take a Range or a Note. A struct needs no `fields` if it is empty, or if
// its one member is `game`, or in a request `player` or `event`.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "battisi/engine/rules.hpp"

namespace battisi::protocol::wire {

// The decoder refuses a number outside it.
struct Range {
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

// What the schema says of a field beyond its C++ type. Without one, a duration is from 0, and a
// message's flag that may be left out is never false.
struct Note {
  std::string_view form{};  // Of it or its items, in place of the type: see protocol/generate.py.
  std::optional<std::int64_t> least{};  // Of a number, or of the length of a text or a list.
  std::optional<std::int64_t> most{};
  std::string_view about{};

  // The decoder checks none of it: the server does, and can say more about what is wrong.
  constexpr operator Range() const { return {}; }
};

inline constexpr Note from_zero{.least = 0};
inline constexpr Note from_one{.least = 1};
inline constexpr Note game_id{"game_id"};
inline constexpr Note event_id{"event_id"};
inline constexpr Note player_choice{"player_choice"};
inline constexpr Note event_choice{"event_choice"};
inline constexpr Note unix_time{"unix_time"};

inline constexpr int longest_path = beads_per_side + 1;

}  // namespace battisi::protocol::wire
