// What the server sends about games. club.hpp has its other messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "battisi/engine/state.hpp"
#include "battisi/protocol/errors.hpp"
#include "battisi/protocol/game_state.hpp"
#include "battisi/protocol/welcome.hpp"

namespace battisi::protocol {

struct TimedTurn {
  Turn turn;
  Millis time{};  // What the turn cost its side.

  static void fields(auto& io, auto& self) {
    io.fields_of(self.turn);
    io.always("ms", self.time);
  }
};

// An open chain is included.
struct HistoryPage {
  static constexpr std::string_view type = "history";
  static constexpr auto about =
      "A page of turns. Ask again with from set to next, until that is null.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_turns = 48;  // So that the longest page fits a line.

  GameId game;
  Position start;          // Of the game, on every page.
  std::uint32_t from = 0;  // The number of the first of `turns`, from 0.
  std::vector<TimedTurn> turns;
  std::optional<std::uint32_t> next;  // The `from` of the next page, if there is one.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("start", self.start);
    io.always("from", self.from);
    io.always("turns", self.turns);
    io.always("next", self.next);
  }
};

// Join the pieces for parse_record.
struct RecordPage {
  static constexpr std::string_view type = "record";
  static constexpr auto about = "A piece of the text record.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_bytes = 1700;  // Fits a line even if every byte is escaped.

  GameId game;
  std::string text;
  std::optional<std::uint32_t> next;  // The `from` of the next page, if there is one.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("text", self.text);
    io.always("next", self.next);
  }
};

// A game in brief. It is also an entry of a GamesPage.
struct Listing {
  static constexpr std::string_view type = "listing";
  static constexpr auto about =
      "A listed game appeared or changed status, after a list with follow.";
  static constexpr bool pushed = true;

  GameId game;
  Status status = Status::waiting;
  Seats players;
  Rules rules;
  std::optional<TimeControl> clock;
  int ply = 0;
  std::optional<Result> result;
  Millis created{};               // Unix time.
  std::optional<bool> patient{};  // True, or nothing.
  GameKind kind{};
  std::optional<Position> start{};  // If it is not the opening.
  std::optional<bool> listed{};     // False, or nothing.

  // No less than what this adds to an encoded GamesPage.
  std::size_t size_bound() const;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("status", self.status);
    io.always("players", self.players);
    io.always("rules", self.rules);
    io.always("clock", self.clock);
    io.always("ply", self.ply, wire::from_zero);
    io.always("result", self.result);
    io.always("created", self.created, wire::unix_time);
    io.if_set("patient", self.patient);
    io.fields_of(self.kind);
    io.if_set("start", self.start);
    io.if_set("listed", self.listed, wire::Note{"only_false"});
  }
};

// Newest first.
struct GamesPage {
  static constexpr std::string_view type = "games";
  static constexpr auto about = "A page of games. next is the following cursor.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_bytes = 3600;  // Of its listings' size bounds.
  static constexpr std::size_t most_games = 8;

  std::vector<Listing> games;
  std::optional<std::int64_t> next;  // The `cursor` of the next page, if there is one.

  static void fields(auto& io, auto& self) {
    io.always("games", self.games);
    io.always("next", self.next);
  }
};

struct Hint {
  static constexpr std::string_view type = "hint";
  static constexpr auto about = "The Guru's advice.";
  static constexpr bool pushed = false;

  GameId game;
  std::int64_t seq = 0;           // Of the state that it is for.
  Path path;                      // The turn to play, for request::Turn.
  int score = 0;                  // For that side, at about 100 a bead.
  std::vector<Point> threatened;  // Its beads that the other side could jump now.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("seq", self.seq, wire::from_zero);
    io.always("path", self.path, wire::Note{.least = 1, .most = wire::longest_path});
    io.always("score", self.score);
    io.always("threatened", self.threatened);
  }
};

// A type that this version of the library does not know. Clients ignore it.
struct Unknown {
  static constexpr std::string_view type = "unknown";
  static constexpr bool pushed = true;
};

// Closed: no later version adds an alternative, so a visitor may be exhaustive.
using MessageBody = std::variant<Ping, Pong, Welcome, GameState, HistoryPage, RecordPage, GamesPage,
                                 Listing, Hint, Error, Unknown>;

struct Message {
  MessageBody body;
  std::optional<RequestId> re;  // Set on the direct reply to a request that had an id.
};

}  // namespace battisi::protocol
