// What a client sends. Points are plain numbers here: the referee checks them.
//
// Every request but Pong and Bye gets one reply: a GameState unless it says otherwise below, or an
// Error. Replies come in the order asked, except that a Ping may overtake and a Hint be overtaken.
#pragma once

#include <vector>

#include "battisi/engine/position.hpp"
#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

// Who takes the other seat: whoever joins, the Guru, or the creator too.
enum class Opponent : std::uint8_t { open, guru, self };
constexpr auto names_of(Opponent) { return words("open", "guru", "self"); }

enum class SideChoice : std::uint8_t { red, blue, random };
constexpr auto names_of(SideChoice) { return words("red", "blue", "random"); }

// Asks for an untimed game, even where the server's default has a clock.
struct NoClock {};
using ClockChoice = std::variant<NoClock, TimeControl>;

// For request::Create::pace.
inline constexpr Millis default_pace{450};
inline constexpr Millis longest_pace = std::chrono::minutes{1};

inline constexpr Millis default_no_show = std::chrono::minutes{2};
inline constexpr Millis shortest_turn_limit{10};
inline constexpr std::uint32_t max_guru_nodes = 5'000'000;

namespace request {

// Opens the session, as a new player or with a token. The reply is a Welcome.
struct Hello {
  static constexpr std::string_view type = "hello";
  std::optional<std::string> name;    // See checked_name. With a token, it renames the player.
  std::optional<std::string> pin;     // Four digits. A token needs none.
  std::optional<std::string> token;   // From an earlier Welcome.
  std::optional<std::string> code{};  // A recovery code, in place of a token. It works once.
  std::optional<bool> bot{};          // Marks the player as a program, or takes the mark off.
  // The player is ready for a board of an event after ReadyForBoard, and not by being connected.
  std::optional<bool> says_ready{};
  std::optional<bool> unlisted{};  // For a wall screen: `players` does not count it as connected.
};

// Closes the connection, and gives up no seat.
struct Bye {
  static constexpr std::string_view type = "bye";
};

// Makes a game and seats the sender: `Create{.level = "easy", .side = SideChoice::blue}`.
struct Create {
  static constexpr std::string_view type = "create";
  std::optional<Opponent> opponent;  // By default open, or guru if there is a level.
  std::optional<std::string> level;  // One of ServerInfo::levels; by default "medium".
  std::optional<SideChoice> side;    // The sender's; by default red.
  std::optional<RuleChoices> rules;  // On top of Defaults::rules.
  std::optional<ClockChoice> clock;  // By default Defaults::clock.
  std::optional<Position> position;  // Instead of the opening. It must be playable.
  std::optional<bool> listed;    // False hides it from others' List and from a Join without an id.
  std::optional<bool> practice;  // Never listed or archived.
  std::optional<Millis> think;   // Lowers the level's thinking time.
  std::optional<Millis> pace;    // The least time before the Guru's turn and between its hops.
  std::optional<std::int64_t> seed;  // Fixes the Guru's noise, the toss and a random side.
  // For phones, which sleep: absence alone ends no timed game, and a table waits half an hour.
  std::optional<bool> patient{};
  // With a clock: no hint, takeback, pause, claim or abort, and absence costs only clock time.
  std::optional<bool> strict{};
  std::optional<Millis> no_show{};       // To make one's first move in a strict game.
  std::optional<Millis> turn_limit{};    // The longest that one turn may take.
  std::optional<std::uint32_t> nodes{};  // The Guru searches this many a turn, whatever the time.
  // Strict, and it changes both ratings if both move. It needs two players and the opening.
  std::optional<bool> rated{};
};

// Takes the free seat. Without `game`, it joins the oldest listed game that waits with the server's
// defaults, or else waits in such a game of the sender's own.
struct Join {
  static constexpr std::string_view type = "join";
  std::optional<GameId> game;
  // Without `game`: a patient table will do too, and one that is made is patient.
  std::optional<bool> patient{};
};

// The creator of a waiting game gives its free seat to the Guru.
struct SeatGuru {
  static constexpr std::string_view type = "seat_guru";
  GameId game;
  std::optional<std::string> level;  // As in Create.
};

// One hop, between points numbered as by Point::number(). Like EndChain and Turn, it is refused as
// stale_seq unless `seq` is the game's, and a refusal is followed by a fresh GameState.
struct Move {
  static constexpr std::string_view type = "move";
  GameId game;
  std::int64_t seq = 0;
  int from = 0;
  int to = 0;
};

// Ends an open chain, where GameState::can_end_chain.
struct EndChain {
  static constexpr std::string_view type = "end_chain";
  GameId game;
  std::int64_t seq = 0;
};

// A whole turn, or the rest of one from GameState::chain: all or nothing. It ends a chain that it
// leaves open, and a path of the chain's point alone just ends it.
struct Turn {
  static constexpr std::string_view type = "turn";
  GameId game;
  std::int64_t seq = 0;
  std::vector<int> path;
};

// Gives the game up. A waiting game is aborted, and a finished one stays as it is.
struct Resign {
  static constexpr std::string_view type = "resign";
  GameId game;
  std::optional<RulingKind> ruling{};  // Only engine_failed.
};

// Ends the game without a result. Allowed until the sender has moved.
struct Abort {
  static constexpr std::string_view type = "abort";
  GameId game;
};

// Wins against an opponent who has left or stalls, once GameState::claim has run out.
struct Claim {
  static constexpr std::string_view type = "claim";
  GameId game;
};

// Ends an agreed pause, when all seats are connected.
struct Resume {
  static constexpr std::string_view type = "resume";
  GameId game;
};

// Asks for the state of any game, live or archived.
struct Sync {
  static constexpr std::string_view type = "sync";
  GameId game;
};

// Asks for a game's state now and after every change. A connection may watch 64 games.
struct Watch {
  static constexpr std::string_view type = "watch";
  GameId game;
};

// Ends a Watch.
struct Unwatch {
  static constexpr std::string_view type = "unwatch";
  GameId game;
};

// Asks for advice on the sender's turn, against the Guru or oneself. The reply is a protocol::Hint.
struct Hint {
  static constexpr std::string_view type = "hint";
  GameId game;
};

// Replaces the open offer, or accepts it if the other side offers the same. Here and in Accept and
// Decline, a `seq` that is given must be the game's.
struct Offer {
  static constexpr std::string_view type = "offer";
  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;
};

// Takes up the other side's open offer.
struct Accept {
  static constexpr std::string_view type = "accept";
  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;
};

// Turns it down.
struct Decline {
  static constexpr std::string_view type = "decline";
  GameId game;
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> seq;
};

// Asks for a game's turns, starting at turn `from`, counted from 0. The reply is a HistoryPage.
struct History {
  static constexpr std::string_view type = "history";
  GameId game;
  std::optional<std::uint32_t> from;
};

// Asks for a game's text record, starting at byte `from`. The reply is a RecordPage, or stale_seq
// if the text that was already read has changed: then start again.
struct Record {
  static constexpr std::string_view type = "record";
  GameId game;
  std::optional<std::uint32_t> from;
};

// Asks for the listed games and the sender's own. The reply is a GamesPage.
struct List {
  static constexpr std::string_view type = "list";
  std::optional<Status> status;        // Only games with this status.
  std::optional<std::string> player;   // Only games of the player with this id.
  std::optional<std::int64_t> cursor;  // GamesPage::next of the page before.
  // From true until false, a Listing is pushed when a listed game appears or changes status.
  std::optional<bool> follow;
  // Only games with this in a player's name. A page may then be short, or empty, and have a `next`.
  std::optional<std::string> name{};
};

// Closed: no later version adds an alternative, so a visitor may be exhaustive.
using Body = std::variant<Ping, Pong, Hello, Bye, Create, Join, SeatGuru, Move, EndChain, Turn,
                          Resign, Abort, Claim, Resume, Sync, Watch, Unwatch, Hint, Offer, Accept,
                          Decline, History, Record, List>;

}  // namespace request

struct Request {
  request::Body body;
  std::optional<RequestId> id;  // Comes back as Message::re.
};

}  // namespace battisi::protocol
