// A game as the server shows it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/engine/state.hpp"
#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

struct Seat {
  std::optional<std::string> id;  // None for a player of an imported game.
  std::string name;
  std::optional<std::string> guru;  // The level, if the Guru sits here.
  bool connected = false;
  std::optional<Millis> reconnect;  // What is left of an absent player's window, if it matters.
  std::optional<bool> bot{};        // True for a program, or nothing.
  std::optional<std::uint32_t> nodes{};  // That the Guru searches a turn, if they are fixed.
  // These are for a rated game, and a player who has had one.
  std::optional<int> rating{};
  std::optional<bool> provisional{};   // True, or nothing.
  std::optional<int> rating_change{};  // By this game, which `rating` then includes.
  std::optional<Looks> looks{};

  static void fields(auto& io, auto& self) {
    io.always("id", self.id, wire::Note{.about = "Null in an imported game."});
    io.always("name", self.name);
    io.if_set("looks", self.looks, wire::looks);
    io.always("guru", self.guru, wire::Note{.about = "The level, if the Guru sits here."});
    io.always("connected", self.connected);
    io.always("reconnect_ms", self.reconnect,
              wire::Note{.about = "What is left of an absent player's window."});
    io.if_set("bot", self.bot);
    io.if_set("nodes", self.nodes, wire::from_one);
    io.if_set("rating", self.rating);
    io.if_set("provisional", self.provisional);
    io.if_set("rating_change", self.rating_change);
  }
};

// Where a game stands in an event.
struct EventBoard {
  std::string id;
  std::string name;
  int round = 0;
  int board = 0;
  // Only a GameState has these, of a knockout that is under way or has just ended.
  std::optional<int> round_of{};    // The places in its round, so 2 in the final.
  std::optional<bool> tie_break{};  // True of the game that a tied board adds, or nothing.

  static void fields(auto& io, auto& self) {
    io.always("id", self.id, wire::event_id);
    io.always("name", self.name);
    io.always("round", self.round, wire::from_one);
    io.always("board", self.board, wire::from_one);
    io.if_set("round_of", self.round_of, wire::from_one);
    io.if_set("tie_break", self.tie_break);
  }
};

// The kind of a game, as request::Create set it, and the ruling on it. Each flag is true or
// nothing.
struct GameKind {
  std::optional<bool> strict;
  std::optional<Millis> no_show;     // Of a strict game.
  std::optional<Millis> turn_limit;  // `turn_ms` on the wire.
  std::optional<RulingKind> ruling;
  std::optional<bool> own_ruling;  // The organiser who made it played in the game.
  std::optional<bool> rated{};
  std::optional<EventBoard> event{};

  static void fields(auto& io, auto& self) {
    io.if_set("strict", self.strict);
    io.if_set("rated", self.rated);
    io.if_set("no_show_ms", self.no_show, wire::no_show_range);
    io.if_set("turn_ms", self.turn_limit, wire::turn_limit_range);
    io.if_set("ruling", self.ruling);
    io.if_set("own_ruling", self.own_ruling);
    io.if_set("event", self.event);
  }
};
using Seats = BySide<std::optional<Seat>>;  // A free seat is empty.

// The seats that the recipient holds. Closed: no later version adds to it.
enum class You : std::uint8_t { red, blue, both };
constexpr auto names_of(You) { return words("red", "blue", "both"); }

// Whether the recipient moves for `side`: `plays(state.you, state.position.turn)`.
constexpr bool plays(std::optional<You> you, Side side) {
  return you == You::both || you == (side == Side::red ? You::red : You::blue);
}

struct Clock {
  static constexpr auto about = "As of this message.";

  TimeControl control;
  BySide<Millis> left;          // As of this message.
  std::optional<Side> running;  // Whose time is passing, if anyone's.

  static void fields(auto& io, auto& self) {
    io.fields_of(self.control);
    io.always("red_ms", self.left.red);
    io.always("blue_ms", self.left.blue);
    io.always("running", self.running);
  }
};

// The other side may answer it with request::Accept or request::Decline.
struct OpenOffer {
  OfferKind kind = OfferKind::draw;
  Side by = Side::red;

  bool operator==(const OpenOffer&) const = default;

  static void fields(auto& io, auto& self) {
    io.always("kind", self.kind);
    io.always("by", self.by);
  }
};

// The reply to most requests. It goes to the players and watchers after every change, and may
// repeat a `seq`, so move once for each.
struct GameState {
  static constexpr std::string_view type = "state";
  static constexpr auto about = "The whole of a game as it stands.";
  static constexpr bool pushed = true;

  GameId game;
  Status status = Status::waiting;
  std::optional<You> you;      // Nothing for anyone without a seat.
  std::int64_t seq = 0;        // Rises with each action, takeback and end of a pause; never falls.
  int ply = 0;                 // The actions in the game as it now stands.
  Position position;           // `board`, `turn` and `quiet` on the wire.
  std::optional<Point> chain;  // Where the bead of an open chain stands.
  std::vector<Hop> legal;      // For the side to move. Empty unless playing.
  bool can_end_chain = false;
  std::optional<Turn> last;  // The latest turn, with its hops so far.
  Seats players;
  Rules rules;
  std::optional<Clock> clock;  // Nothing in an untimed game.
  std::optional<OpenOffer> offer;
  std::optional<Pause> pause;   // Why, while it is paused.
  std::optional<Millis> claim;  // Until the recipient may send request::Claim; 0 for now.
  std::optional<Result> result;
  std::optional<GameId> rematch;  // The game that followed this one.
  // Until the recipient may send request::Abort in a pause that the opponent has not come back to.
  std::optional<Millis> abort{};
  std::optional<bool> patient{};  // True, or nothing.
  GameKind kind{};
  std::optional<bool> listed{};               // False, or nothing.
  std::optional<bool> paused_by_organiser{};  // True, or nothing. Then `pause` is `agreed`.
  std::optional<bool> declined{};             // True of a challenge that was, or nothing.
  std::optional<Millis> turn_left{};          // Of GameKind::turn_limit, as of this message.
  std::optional<Player> kept_for{};           // Whom a challenge's free seat waits for.
  std::optional<std::vector<Side>>
      unmoved{};  // The sides that have made no move, while any has not.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("status", self.status);
    io.always("you", self.you);
    io.always(
        "seq", self.seq,
        wire::Note{.least = 0, .about = "Rises with each action, takeback and end of a pause."});
    io.always("ply", self.ply,
              wire::Note{.least = 0, .about = "Actions in the game as it now stands."});
    io.board_turn_and_quiet(self.position);
    io.always("chain", self.chain);
    io.always("legal", self.legal, wire::Note{.about = "[from, to] or [from, to, over]."});
    io.always("can_end_chain", self.can_end_chain);
    io.always("last", self.last);
    io.always("players", self.players);
    io.always("rules", self.rules);
    io.always("clock", self.clock);
    io.always("offer", self.offer);
    io.always("pause", self.pause);
    io.always("claim_ms", self.claim, wire::Note{.about = "Time until this recipient may claim."});
    io.always("result", self.result);
    io.always("rematch", self.rematch, wire::game_id);
    io.if_set(
        "abort_ms", self.abort,
        wire::Note{.about =
                       "Time until this recipient may abort a pause that the opponent has left."});
    io.if_set("patient", self.patient);
    io.fields_of(self.kind);
    io.if_set("listed", self.listed, wire::Note{"only_false"});
    io.if_set("paused_by_organiser", self.paused_by_organiser);
    io.if_set("declined", self.declined);
    io.if_set("turn_left_ms", self.turn_left);
    io.if_set("kept_for", self.kept_for);
    io.if_set("unmoved", self.unmoved, wire::Note{.least = 1, .most = 2});
  }
};

}  // namespace battisi::protocol
