// The values that requests and the server's messages share. docs/protocol.md gives their meaning.
// The enumerations here are closed: no later version adds to them.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "battisi/engine/rules.hpp"
#include "battisi/protocol/wire.hpp"

namespace battisi::protocol {

inline constexpr int version = 1;  // The `v` of every line.
inline constexpr std::uint16_t default_port = 16032;
inline constexpr std::size_t max_line_bytes = 4096;  // Without the line end, in both directions.
inline constexpr std::size_t max_request_id_bytes = 64;

using Millis = std::chrono::milliseconds;
using GameId = std::string;  // Six characters, such as "K7QM2X"; read in either case.
// Chosen by the client, and given back in the reply. A string has max_request_id_bytes at most.
using RequestId = std::variant<std::int64_t, std::string>;

// A game is `waiting` while it has a free seat.
enum class Status : std::uint8_t { waiting, playing, paused, finished };
constexpr auto names_of(Status) { return words("waiting", "playing", "paused", "finished"); }

// Why a game is paused. `agreed` ends with request::Resume, `absence` and `restart` once all seats
// are connected, and `storage` when the server's disk works again.
enum class Pause : std::uint8_t { agreed, absence, restart, storage };
constexpr auto names_of(Pause) { return words("agreed", "absence", "restart", "storage"); }

// A `takeback` goes back to the start of the asker's latest turn. A `rematch` follows a finished
// game, with the sides swapped.
enum class OfferKind : std::uint8_t { draw, takeback, pause, rematch };
constexpr auto names_of(OfferKind) { return words("draw", "takeback", "pause", "rematch"); }

// What a result's `reason` leaves out: who did not come, a program that failed, or an organiser who
// set the result.
enum class RulingKind : std::uint8_t { no_show, engine_failed, organiser };
constexpr auto names_of(RulingKind) { return words("no_show", "engine_failed", "organiser"); }

struct TimeControl {
  static constexpr Millis shortest_base = std::chrono::seconds{1};
  static constexpr Millis longest = std::chrono::hours{24};

  Millis base{};       // Each side's time at the start, from shortest_base to longest.
  Millis increment{};  // Added once a turn; up to longest.

  bool operator==(const TimeControl&) const = default;

  static void fields(auto& io, auto& self) {
    constexpr auto most = longest.count();
    io.always("base_ms", self.base, wire::Range{shortest_base.count(), most});
    io.if_set("increment_ms", self.increment, wire::Range{0, most});
    io.only_these();
  }
};

inline constexpr Millis shortest_turn_limit{10};

namespace wire {
inline constexpr Range no_show_range{TimeControl::shortest_base.count(),
                                     TimeControl::longest.count()};
inline constexpr Range turn_limit_range{shortest_turn_limit.count(), TimeControl::longest.count()};
}  // namespace wire

// Changes to some Rules. An option that is unset stays as it is.
struct RuleChoices {
  static constexpr auto about = "Some of the rule options. Any other key is an error.";

  std::optional<bool> forced_capture;
  std::optional<bool> forced_chain;
  std::optional<First> first;
  std::optional<int> capture_target;
  std::optional<int> draw_turns;
  std::optional<Stall> stall;

  // The choices that turn `base` into `wanted`.
  static RuleChoices between(const Rules& base, const Rules& wanted);
  Rules applied_to(const Rules& base) const;
  bool operator==(const RuleChoices&) const = default;

  static void fields(auto& io, auto& self) {
    io.if_set("forced_capture", self.forced_capture);
    io.if_set("forced_chain", self.forced_chain);
    io.if_set("first", self.first);
    io.if_set("capture_target", self.capture_target, wire::Range{1, beads_per_side});
    io.if_set("draw_turns", self.draw_turns, wire::Range{min_draw_turns, max_draw_turns});
    io.if_set("stall", self.stall);
    io.only_these();
  }
};

// Stands beside a player's name. Names that a reader could mistake for each other have the same.
// An older server sends none.
using Looks = std::uint32_t;
inline constexpr Looks max_looks = 0xFFFFFF;

namespace wire {
inline constexpr Note looks{
    .least = 0, .most = max_looks, .about = "The same for names that look alike."};
}  // namespace wire

// Who a token stands for. Ids are unique on a server; names need not be.
struct Player {
  std::string id;
  std::string name;
  std::optional<Looks> looks{};

  bool operator==(const Player& other) const { return id == other.id && name == other.name; }

  static void fields(auto& io, auto& self) {
    io.always("id", self.id);
    io.always("name", self.name);
    io.if_set("looks", self.looks, wire::looks);
  }
};

// These two are both requests and messages, even before the Hello. The server closes a connection
// that leaves Limits::missed_pings unanswered.
struct Pong {
  static constexpr std::string_view type = "pong";
  static constexpr auto about = "Answers the other end's ping.";
  using Reply = void;
  static constexpr bool repeatable = false;
  static constexpr bool pushed = false;
};
struct Ping {
  static constexpr std::string_view type = "ping";
  static constexpr auto about = "To be answered with pong, even before hello.";
  using Reply = Pong;
  static constexpr bool repeatable = true;
  static constexpr bool pushed = true;
};

}  // namespace battisi::protocol
