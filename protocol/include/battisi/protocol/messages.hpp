// What the server sends.
#pragma once

#include <vector>

#include "battisi/engine/state.hpp"
#include "battisi/protocol/errors.hpp"

namespace battisi::protocol {

struct Player {
  std::string id;
  std::string name;
};

struct ServerInfo {
  std::string id;
  std::string name;
  std::string version;
  std::vector<std::string> levels;
};

struct Limits {
  int line_bytes = static_cast<int>(max_line_bytes);
  int messages_per_second = 20;  // 0 for no limit.
  Millis ping{5000};
  int missed_pings = 3;
  Millis reconnect{60000};
};

struct Defaults {
  RuleChoices rules;  // Where they differ from the standard ones.
  std::optional<TimeControl> clock;
};

struct Welcome {
  static constexpr std::string_view type = "welcome";
  Player player;
  std::string token;
  ServerInfo server;
  Limits limits;
  Defaults defaults;
  std::vector<GameId> games;
};

struct Seat {
  std::optional<std::string> id;  // None for a player of an imported game.
  std::string name;
  std::optional<std::string> guru;
  bool connected = false;
  std::optional<Millis> reconnect;
};
using Seats = BySide<std::optional<Seat>>;

enum class You : std::uint8_t { red, blue, both };
constexpr auto names_of(You) { return words("red", "blue", "both"); }

constexpr bool plays(std::optional<You> you, Side side) {
  return you == You::both || you == (side == Side::red ? You::red : You::blue);
}

struct Clock {
  TimeControl control;
  BySide<Millis> left;
  std::optional<Side> running;
};

struct OpenOffer {
  OfferKind kind = OfferKind::draw;
  Side by = Side::red;

  bool operator==(const OpenOffer&) const = default;
};

struct GameState {
  static constexpr std::string_view type = "state";
  GameId game;
  Status status = Status::waiting;
  std::optional<You> you;
  std::int64_t seq = 0;
  int ply = 0;
  Position position;  // `board`, `turn` and `quiet` on the wire.
  std::optional<Point> chain;
  std::vector<Hop> legal;
  bool can_end_chain = false;
  std::optional<Turn> last;
  Seats players;
  Rules rules;
  std::optional<Clock> clock;
  std::optional<OpenOffer> offer;
  std::optional<Pause> pause;
  std::optional<Millis> claim;
  std::optional<Result> result;
  std::optional<GameId> rematch;
};

struct TimedTurn {
  Turn turn;
  Millis time{};
};

struct HistoryPage {
  static constexpr std::string_view type = "history";
  static constexpr std::size_t most_turns = 48;  // So that the longest page fits a line.
  GameId game;
  Position start;
  std::uint32_t from = 0;
  std::vector<TimedTurn> turns;
  std::optional<std::uint32_t> next;
};

struct RecordPage {
  static constexpr std::string_view type = "record";
  static constexpr std::size_t most_bytes = 1700;  // Fits a line even if every byte is escaped.
  GameId game;
  std::string text;
  std::optional<std::uint32_t> next;
};

struct Listing {
  static constexpr std::string_view type = "listing";
  GameId game;
  Status status = Status::waiting;
  Seats players;
  Rules rules;
  std::optional<TimeControl> clock;
  int ply = 0;
  std::optional<Result> result;
  Millis created{};  // Since 1970.

  // No less than what this adds to an encoded GamesPage.
  std::size_t size_bound() const;
};

struct GamesPage {
  static constexpr std::string_view type = "games";
  static constexpr std::size_t most_bytes = 3600;  // Of its listings' size bounds.
  static constexpr std::size_t most_games = 8;
  std::vector<Listing> games;
  std::optional<std::int64_t> next;
};

struct Hint {
  static constexpr std::string_view type = "hint";
  GameId game;
  std::int64_t seq = 0;
  Path path;
  int score = 0;
  std::vector<Point> threatened;
};

// A type that this version of the library does not know. Clients ignore it.
struct Unknown {
  static constexpr std::string_view type = "unknown";
};

using MessageBody = std::variant<Ping, Pong, Welcome, GameState, HistoryPage, RecordPage, GamesPage,
                                 Listing, Hint, Error, Unknown>;

struct Message {
  MessageBody body;
  std::optional<RequestId> re;  // Set on the direct reply to a request that had an id.
};

}  // namespace battisi::protocol
