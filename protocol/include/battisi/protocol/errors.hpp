// The server's refusals.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

// Later servers may send more codes, so give a switch over these a default.
enum class ErrorCode : std::uint8_t {
  bad_json,             // The line is not one UTF-8 JSON value.
  bad_request,          // A field is missing, malformed or out of range.
  unknown_type,         // There is no such request.
  line_too_long,        // Over max_line_bytes.
  unsupported_version,  // `v` is not `version`.
  rate_limited,         // Too many requests are waiting.
  timeout,              // No hello or pong in time. From the client library: no reply came.
  hello_required,       // The request came before a welcome.
  pin_required,         // The hello has neither a PIN nor a token.
  wrong_pin,            // See Error::tries_left.
  bad_token,            // Say hello again without it.
  locked,               // After too many wrong PINs. See Error::retry.
  replaced,             // A newer connection has this token. Do not reconnect unasked.
  server_full,
  shutting_down,
  no_such_game,
  game_full,       // No seat is free.
  too_many_games,  // A limit on games is reached.
  not_seated,      // The sender does not play in that game.
  stale_seq,       // The game has moved on.
  not_playing,     // The game is waiting, paused or finished.
  not_your_turn,
  illegal_move,         // The message names the rule.
  no_offer,             // The other side has no such offer open.
  not_allowed,          // The message says why.
  storage_unavailable,  // The server cannot use its disk just now.
  internal,             // A client also reads a code that it does not know as this one.
  no_such_player,
  no_such_event,
};

constexpr auto names_of(ErrorCode) {
  return words("bad_json", "bad_request", "unknown_type", "line_too_long", "unsupported_version",
               "rate_limited", "timeout", "hello_required", "pin_required", "wrong_pin",
               "bad_token", "locked", "replaced", "server_full", "shutting_down", "no_such_game",
               "game_full", "too_many_games", "not_seated", "stale_seq", "not_playing",
               "not_your_turn", "illegal_move", "no_offer", "not_allowed", "storage_unavailable",
               "internal", "no_such_player", "no_such_event");
}

// Whether the server closes the connection after this error.
constexpr bool is_closing(ErrorCode code) {
  using enum ErrorCode;
  return code == line_too_long || code == unsupported_version || code == rate_limited ||
         code == timeout || code == locked || code == replaced || code == server_full ||
         code == shutting_down;
}

// The reply to a request that was refused, or the reason why a connection is about to close.
struct Error {
  static constexpr std::string_view type = "error";
  static constexpr auto about = "A refusal. message tells a person what to mend.";
  static constexpr bool pushed = true;

  ErrorCode code = ErrorCode::internal;
  std::string message;            // Tells a person what to mend. Programs go by `code`.
  std::optional<GameId> game;     // If the error is about one.
  std::optional<int> tries_left;  // After a wrong PIN, code or key.
  std::optional<Millis> retry;  // How long until the same request may succeed, where that is known.
  // A stable word that tells the refusals of one code apart, for a client that words them itself.
  // The schema lists them, and later servers may send more. The rest are the values of some causes.
  std::optional<std::string> cause{};
  std::optional<std::int64_t> limit{};  // That was reached.
  std::optional<std::string> field{};   // That is at fault, such as "clock.base_ms".
  std::optional<std::string> player{};  // The id of the one whose limit it is.
  std::optional<int> line{};            // Of a class list.

  static void fields(auto& io, auto& self) {
    io.always("code", self.code);
    io.always("message", self.message, wire::Note{.least = 1});
    io.if_set("game", self.game);
    io.if_set("tries_left", self.tries_left, wire::from_zero);
    io.if_set("retry_ms", self.retry);
    io.if_set("cause", self.cause, wire::Note{"cause"});
    io.if_set("limit", self.limit, wire::Note{.least = 0, .about = "The limit that was reached."});
    io.if_set("field", self.field,
              wire::Note{.about = "The field at fault, such as clock.base_ms."});
    io.if_set("player", self.player,
              wire::Note{.about = "The id of the player whose limit it is."});
    io.if_set("line", self.line, wire::from_one);
  }
};

}  // namespace battisi::protocol
