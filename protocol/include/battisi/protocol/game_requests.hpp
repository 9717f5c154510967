// The requests about one game. Points are plain numbers here: the referee checks them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol::request {

// For the creator of a waiting game.
struct SeatGuru {
  static constexpr std::string_view type = "seat_guru";
  static constexpr auto about = "Gives the free seat to the Guru.";
  using Reply = GameState;
  static constexpr bool repeatable = false;

  GameId game;
  std::optional<std::string> level;  // As in Create.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.if_set("level", self.level);
  }
};

// Between points numbered as by Point::number(). Like EndChain and Turn, it is refused as stale_seq
// unless `seq` is the game's, so it cannot count twice. A refusal is followed by a fresh GameState.
struct Move {
  static constexpr std::string_view type = "move";
  static constexpr auto about = "One hop.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
  std::int64_t seq = 0;
  int from = 0;
  int to = 0;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("seq", self.seq, wire::from_zero);
    io.always("from", self.from, wire::Note{"point"});
    io.always("to", self.to, wire::Note{"point"});
  }
};

// Where GameState::can_end_chain.
struct EndChain {
  static constexpr std::string_view type = "end_chain";
  static constexpr auto about = "Ends an open chain.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
  std::int64_t seq = 0;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("seq", self.seq, wire::from_zero);
  }
};

// All or nothing. It ends a chain that it leaves open, and a path of GameState::chain alone just
// ends it.
struct Turn {
  static constexpr std::string_view type = "turn";
  static constexpr auto about = "A whole turn, or the rest of one.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
  std::int64_t seq = 0;
  std::vector<int> path;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("seq", self.seq, wire::from_zero);
    io.always("path", self.path,
              wire::Note{.form = "point", .least = 1, .most = wire::longest_path});
  }
};

// A waiting game is aborted, and a finished one stays as it is.
struct Resign {
  static constexpr std::string_view type = "resign";
  static constexpr auto about = "Gives up the game.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
  std::optional<RulingKind> ruling{};  // Only engine_failed.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.if_set("ruling", self.ruling, wire::Note{"players_ruling"});
  }
};

struct Abort {
  static constexpr std::string_view type = "abort";
  static constexpr auto about = "Ends the game without a result, until the caller has moved.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
};

// Once GameState::claim has run out.
struct Claim {
  static constexpr std::string_view type = "claim";
  static constexpr auto about = "Wins against an opponent who has left or stalls.";
  using Reply = GameState;
  static constexpr bool repeatable = false;

  GameId game;
};

// When all seats are connected.
struct Resume {
  static constexpr std::string_view type = "resume";
  static constexpr auto about = "Ends an agreed pause.";
  using Reply = GameState;
  static constexpr bool repeatable = false;

  GameId game;
};

// Live or archived.
struct Sync {
  static constexpr std::string_view type = "sync";
  static constexpr auto about = "Asks for the state of any game.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
};

// A connection may watch 64 games.
struct Watch {
  static constexpr std::string_view type = "watch";
  static constexpr auto about = "Starts receiving a game's states.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
};

struct Unwatch {
  static constexpr std::string_view type = "unwatch";
  static constexpr auto about = "Stops receiving a game's states.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
};

// On the sender's turn.
struct Hint {
  static constexpr std::string_view type = "hint";
  static constexpr auto about = "Asks for the Guru's advice, against the Guru or oneself.";
  using Reply = protocol::Hint;
  static constexpr bool repeatable = true;

  GameId game;
};

// Replaces the open offer, or accepts it if the other side offers the same. Here and in Accept and
// Decline, a `seq` that is given must be the game's.
struct Offer {
  static constexpr std::string_view type = "offer";
  static constexpr auto about = "Makes an offer.";
  using Reply = GameState;
  static constexpr bool repeatable = false;

  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("kind", self.kind);
    io.if_set("seq", self.seq, wire::from_zero);
  }
};

struct Accept {
  static constexpr std::string_view type = "accept";
  static constexpr auto about = "Accepts the other side's offer.";
  using Reply = GameState;
  static constexpr bool repeatable = false;

  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;

  static void fields(auto& io, auto& self) { Offer::fields(io, self); }
};

struct Decline {
  static constexpr std::string_view type = "decline";
  static constexpr auto about = "Declines the other side's offer.";
  using Reply = GameState;
  static constexpr bool repeatable = false;

  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;

  static void fields(auto& io, auto& self) { Offer::fields(io, self); }
};

struct History {
  static constexpr std::string_view type = "history";
  static constexpr auto about = "Asks for a page of turns.";
  using Reply = HistoryPage;
  static constexpr bool repeatable = true;

  GameId game;
  std::optional<std::uint32_t> from;  // A turn, counted from 0.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.if_set("from", self.from);
  }
};

// It is refused as stale_seq if the text that was already read has changed: then start again.
struct Record {
  static constexpr std::string_view type = "record";
  static constexpr auto about = "Asks for a piece of the text record.";
  using Reply = RecordPage;
  static constexpr bool repeatable = true;

  GameId game;
  std::optional<std::uint32_t> from;  // A byte.

  static void fields(auto& io, auto& self) { History::fields(io, self); }
};

}  // namespace battisi::protocol::request
