// What the server sends.
#pragma once

#include <vector>

#include "battisi/engine/state.hpp"
#include "battisi/protocol/errors.hpp"

namespace battisi::protocol {

// Who a token stands for. Ids are unique on a server; names need not be.
struct Player {
  std::string id;
  std::string name;

  bool operator==(const Player&) const = default;
};

// Its `id` outlasts restarts and changes of address.
struct ServerInfo {
  std::string id;
  std::string name;
  std::string version;                     // Of the program, such as "0.1.0".
  std::vector<std::string> levels;         // The Guru's, weakest first.
  std::vector<std::string> features{};     // What it has beyond single games, such as "people".
  std::optional<std::string> pin_stamp{};  // Changes when the PIN does, and does not give it away.
  std::vector<int> level_ratings{};        // Of `levels`, in their order. An older server has none.
};

// This server's values.
struct Limits {
  int line_bytes = static_cast<int>(max_line_bytes);
  int messages_per_second = 20;  // 0 for no limit.
  Millis ping{5000};             // Between the server's pings.
  int missed_pings = 3;          // After this many unanswered, it closes the connection.
  Millis reconnect{60000};       // How long a player may be away before that affects a game.
};

// What a new game gets where request::Create does not say.
struct Defaults {
  RuleChoices rules;  // Where they differ from the standard ones.
  std::optional<TimeControl> clock;
};

// The reply to request::Hello. A GameState follows for each of `games`.
struct Welcome {
  static constexpr std::string_view type = "welcome";
  Player player;
  std::string token;  // A secret: a Hello with it is this player, with every seat.
  ServerInfo server;
  Limits limits;
  Defaults defaults;
  std::vector<GameId> games;        // The player's unfinished games, and their latest finished one.
  std::optional<bool> organiser{};  // True, or nothing.
};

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
};

// Where a game stands in an event.
struct EventBoard {
  std::string id;
  std::string name;
  int round = 0;
  int board = 0;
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
  TimeControl control;
  BySide<Millis> left;          // As of this message.
  std::optional<Side> running;  // Whose time is passing, if anyone's.
};

// The other side may answer it with request::Accept or request::Decline.
struct OpenOffer {
  OfferKind kind = OfferKind::draw;
  Side by = Side::red;

  bool operator==(const OpenOffer&) const = default;
};

// The whole of a game as it stands. It is the reply to most requests, and goes to the players and
// watchers after every change. It may repeat a `seq`, so move once for each.
struct GameState {
  static constexpr std::string_view type = "state";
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
};

struct TimedTurn {
  Turn turn;
  Millis time{};  // What the turn cost its side.
};

// The reply to request::History: some of a game's turns, an open chain included.
struct HistoryPage {
  static constexpr std::string_view type = "history";
  static constexpr std::size_t most_turns = 48;  // So that the longest page fits a line.
  GameId game;
  Position start;          // Of the game, on every page.
  std::uint32_t from = 0;  // The number of the first of `turns`, from 0.
  std::vector<TimedTurn> turns;
  std::optional<std::uint32_t> next;  // The `from` of the next page, if there is one.
};

// The reply to request::Record: a piece of the game's text record. Join the pieces for
// parse_record.
struct RecordPage {
  static constexpr std::string_view type = "record";
  static constexpr std::size_t most_bytes = 1700;  // Fits a line even if every byte is escaped.
  GameId game;
  std::string text;
  std::optional<std::uint32_t> next;  // The `from` of the next page, if there is one.
};

// A game in brief. It is an entry of a GamesPage, and a message of its own for those who follow the
// list.
struct Listing {
  static constexpr std::string_view type = "listing";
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

  // No less than what this adds to an encoded GamesPage.
  std::size_t size_bound() const;
};

// The reply to request::List, newest first.
struct GamesPage {
  static constexpr std::string_view type = "games";
  static constexpr std::size_t most_bytes = 3600;  // Of its listings' size bounds.
  static constexpr std::size_t most_games = 8;
  std::vector<Listing> games;
  std::optional<std::int64_t> next;  // The `cursor` of the next page, if there is one.
};

// The reply to request::Hint: the Guru's advice to the side to move.
struct Hint {
  static constexpr std::string_view type = "hint";
  GameId game;
  std::int64_t seq = 0;           // Of the state that it is for.
  Path path;                      // The turn to play, for request::Turn.
  int score = 0;                  // For that side, at about 100 a bead.
  std::vector<Point> threatened;  // Its beads that the other side could jump now.
};

// A type that this version of the library does not know. Clients ignore it.
struct Unknown {
  static constexpr std::string_view type = "unknown";
};

// Closed: no later version adds an alternative, so a visitor may be exhaustive.
using MessageBody = std::variant<Ping, Pong, Welcome, GameState, HistoryPage, RecordPage, GamesPage,
                                 Listing, Hint, Error, Unknown>;

struct Message {
  MessageBody body;
  std::optional<RequestId> re;  // Set on the direct reply to a request that had an id.
};

}  // namespace battisi::protocol
