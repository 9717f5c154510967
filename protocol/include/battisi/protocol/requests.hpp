// What a client sends. Points are plain numbers here: the referee checks them.
#pragma once

#include <vector>

#include "battisi/engine/position.hpp"
#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

enum class Opponent : std::uint8_t { open, guru, self };
constexpr auto names_of(Opponent) { return words("open", "guru", "self"); }

enum class SideChoice : std::uint8_t { red, blue, random };
constexpr auto names_of(SideChoice) { return words("red", "blue", "random"); }

struct NoClock {};
using ClockChoice = std::variant<NoClock, TimeControl>;

inline constexpr Millis default_pace{450};
inline constexpr Millis longest_pace = std::chrono::minutes{1};

namespace request {

struct Hello {
  static constexpr std::string_view type = "hello";
  std::optional<std::string> name;
  std::optional<std::string> pin;
  std::optional<std::string> token;
};

struct Bye {
  static constexpr std::string_view type = "bye";
};

struct Create {
  static constexpr std::string_view type = "create";
  std::optional<Opponent> opponent;
  std::optional<std::string> level;
  std::optional<SideChoice> side;
  std::optional<RuleChoices> rules;
  std::optional<ClockChoice> clock;
  std::optional<Position> position;
  std::optional<bool> listed;
  std::optional<bool> practice;  // Never listed or archived.
  std::optional<Millis> think;
  std::optional<Millis> pace;
  std::optional<std::int64_t> seed;
};

struct Join {
  static constexpr std::string_view type = "join";
  std::optional<GameId> game;
};

struct SeatGuru {
  static constexpr std::string_view type = "seat_guru";
  GameId game;
  std::optional<std::string> level;
};

struct Move {
  static constexpr std::string_view type = "move";
  GameId game;
  std::int64_t seq = 0;
  int from = 0;
  int to = 0;
};

struct EndChain {
  static constexpr std::string_view type = "end_chain";
  GameId game;
  std::int64_t seq = 0;
};

struct Turn {
  static constexpr std::string_view type = "turn";
  GameId game;
  std::int64_t seq = 0;
  std::vector<int> path;
};

struct Resign {
  static constexpr std::string_view type = "resign";
  GameId game;
};

struct Abort {
  static constexpr std::string_view type = "abort";
  GameId game;
};

struct Claim {
  static constexpr std::string_view type = "claim";
  GameId game;
};

struct Resume {
  static constexpr std::string_view type = "resume";
  GameId game;
};

struct Sync {
  static constexpr std::string_view type = "sync";
  GameId game;
};

struct Watch {
  static constexpr std::string_view type = "watch";
  GameId game;
};

struct Unwatch {
  static constexpr std::string_view type = "unwatch";
  GameId game;
};

struct Hint {
  static constexpr std::string_view type = "hint";
  GameId game;
};

struct Offer {
  static constexpr std::string_view type = "offer";
  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;
};

struct Accept {
  static constexpr std::string_view type = "accept";
  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;
};

struct Decline {
  static constexpr std::string_view type = "decline";
  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;
};

struct History {
  static constexpr std::string_view type = "history";
  GameId game;
  std::optional<std::uint32_t> from;
};

struct Record {
  static constexpr std::string_view type = "record";
  GameId game;
  std::optional<std::uint32_t> from;
};

struct List {
  static constexpr std::string_view type = "list";
  std::optional<Status> status;
  std::optional<std::string> player;
  std::optional<std::int64_t> cursor;
  std::optional<bool> follow;
};

using Body = std::variant<Ping, Pong, Hello, Bye, Create, Join, SeatGuru, Move, EndChain, Turn,
                          Resign, Abort, Claim, Resume, Sync, Watch, Unwatch, Hint, Offer, Accept,
                          Decline, History, Record, List>;

}  // namespace request

struct Request {
  request::Body body;
  std::optional<RequestId> id;
};

}  // namespace battisi::protocol
