// The server's refusals.
#pragma once

#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

enum class ErrorCode : std::uint8_t {
  bad_json,
  bad_request,
  unknown_type,
  line_too_long,
  unsupported_version,
  rate_limited,
  timeout,
  hello_required,
  pin_required,
  wrong_pin,
  bad_token,
  locked,
  replaced,
  server_full,
  shutting_down,
  no_such_game,
  game_full,
  too_many_games,
  not_seated,
  stale_seq,
  not_playing,
  not_your_turn,
  illegal_move,
  no_offer,
  not_allowed,
  storage_unavailable,
  internal,  // A client also reads a code that it does not know as this one.
};

constexpr auto names_of(ErrorCode) {
  return words("bad_json", "bad_request", "unknown_type", "line_too_long", "unsupported_version",
               "rate_limited", "timeout", "hello_required", "pin_required", "wrong_pin",
               "bad_token", "locked", "replaced", "server_full", "shutting_down", "no_such_game",
               "game_full", "too_many_games", "not_seated", "stale_seq", "not_playing",
               "not_your_turn", "illegal_move", "no_offer", "not_allowed", "storage_unavailable",
               "internal");
}

// Whether the server closes the connection after this error.
constexpr bool is_closing(ErrorCode code) {
  using enum ErrorCode;
  return code == line_too_long || code == unsupported_version || code == rate_limited ||
         code == timeout || code == locked || code == replaced || code == server_full ||
         code == shutting_down;
}

struct Error {
  static constexpr std::string_view type = "error";
  ErrorCode code = ErrorCode::internal;
  std::string message;
  std::optional<GameId> game;
  std::optional<int> tries_left;
  std::optional<Millis> retry;
};

}  // namespace battisi::protocol
