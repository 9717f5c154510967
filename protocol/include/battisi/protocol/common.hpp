// The values that requests and the server's messages share. docs/protocol.md gives their meaning.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "battisi/engine/rules.hpp"

namespace battisi::protocol {

inline constexpr int version = 1;
inline constexpr std::uint16_t default_port = 16032;
inline constexpr std::size_t max_line_bytes = 4096;
inline constexpr std::size_t max_request_id_bytes = 64;

using Millis = std::chrono::milliseconds;
using GameId = std::string;
using RequestId = std::variant<std::int64_t, std::string>;

enum class Status : std::uint8_t { waiting, playing, paused, finished };
constexpr auto names_of(Status) { return words("waiting", "playing", "paused", "finished"); }

enum class Pause : std::uint8_t { agreed, absence, restart, storage };
constexpr auto names_of(Pause) { return words("agreed", "absence", "restart", "storage"); }

enum class OfferKind : std::uint8_t { draw, takeback, pause, rematch };
constexpr auto names_of(OfferKind) { return words("draw", "takeback", "pause", "rematch"); }

struct TimeControl {
  static constexpr Millis shortest_base = std::chrono::seconds{1};
  static constexpr Millis longest = std::chrono::hours{24};

  Millis base{};
  Millis increment{};

  bool operator==(const TimeControl&) const = default;
};

// Some of the rule options.
struct RuleChoices {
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
};

// Either end may send these.
struct Ping {
  static constexpr std::string_view type = "ping";
};
struct Pong {
  static constexpr std::string_view type = "pong";
};

}  // namespace battisi::protocol
