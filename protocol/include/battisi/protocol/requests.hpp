// What a client sends to play. club.hpp has its other requests.
//
// Every request but Pong and Bye gets one reply: its `Reply`, or an Error. Replies come in the
// order asked, except that a Ping may overtake and a Hint be overtaken.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "battisi/engine/position.hpp"
#include "battisi/protocol/game_requests.hpp"
#include "battisi/protocol/messages.hpp"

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
inline constexpr std::uint32_t max_guru_nodes = 5'000'000;

namespace request {

struct Hello {
  static constexpr std::string_view type = "hello";
  static constexpr auto about = "Opens the session. A token needs neither name nor PIN.";
  using Reply = Welcome;
  static constexpr bool repeatable = false;

  std::optional<std::string> name;    // See checked_name. With a token, it renames the player.
  std::optional<std::string> pin;     // Four digits. A token needs none.
  std::optional<std::string> token;   // From an earlier Welcome.
  std::optional<std::string> code{};  // A card or a recovery code, in place of a token.
  std::optional<bool> bot{};          // Marks the player as a program, or takes the mark off.
  // The player is ready for a board of an event after ReadyForBoard, and not by being connected.
  std::optional<bool> says_ready{};
  std::optional<bool> unlisted{};  // For a wall screen: `players` does not count it as connected.
  // These two also stand in place of a token.
  std::optional<std::string> remembered{};  // The id of one whom this browser's cookie lets in.
  std::optional<std::string> key{};         // The organisers'. `name` then says which of them.
  std::optional<bool> unless_taken{};       // A newcomer is refused if a player has their name.
  std::optional<bool> step_down{};          // With a token: as StepDown, before the welcome.
  std::optional<std::string> secret{};      // From a box's card. It makes `name` an organiser.

  static void fields(auto& io, auto& self) {
    io.if_set("name", self.name, wire::Note{.least = 1});
    io.pin(self.pin);
    io.if_set("token", self.token);
    io.if_set("code", self.code);
    io.if_set("bot", self.bot);
    io.if_set("says_ready", self.says_ready);
    io.if_set("unlisted", self.unlisted);
    io.if_set("remembered", self.remembered);
    io.if_set("key", self.key);
    io.if_set("unless_taken", self.unless_taken);
    io.if_set("step_down", self.step_down);
    io.if_set("secret", self.secret);
  }
};

struct Bye {
  static constexpr std::string_view type = "bye";
  static constexpr auto about = "Closes the connection and gives up no seat.";
  using Reply = void;
  static constexpr bool repeatable = false;
};

// The sender is seated: `Create{.level = "easy", .side = SideChoice::blue}`.
struct Create {
  static constexpr std::string_view type = "create";
  static constexpr auto about =
      "Starts a game. What is left out comes from the welcome's defaults.";
  using Reply = GameState;
  static constexpr bool repeatable = false;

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

  static void fields(auto& io, auto& self) {
    io.if_set("opponent", self.opponent);
    io.if_set("level", self.level, wire::Note{.about = "One of the welcome's server.levels."});
    io.if_set("side", self.side);
    io.if_set("rules", self.rules);
    io.if_set("clock", self.clock);
    io.if_set("position", self.position);
    io.if_set("listed", self.listed);
    io.if_set("practice", self.practice);
    io.if_set("think_ms", self.think, wire::Range{0, TimeControl::longest.count()});
    io.if_set("pace_ms", self.pace, wire::Range{0, longest_pace.count()});
    io.if_set("seed", self.seed);
    io.if_set("patient", self.patient);
    io.if_set("strict", self.strict);
    io.if_set("rated", self.rated);
    io.if_set("no_show_ms", self.no_show, wire::no_show_range);
    io.if_set("turn_ms", self.turn_limit, wire::turn_limit_range);
    io.if_set("nodes", self.nodes, wire::Range{1, max_guru_nodes});
  }
};

// Without `game`, it joins the oldest listed game that waits with the server's defaults, or else
// waits in such a game of the sender's own.
struct Join {
  static constexpr std::string_view type = "join";
  static constexpr auto about = "Takes the free seat of a game, or of any game.";
  using Reply = GameState;
  bool repeatable() const { return game.has_value(); }

  std::optional<GameId> game;
  // Without `game`: a patient table will do too, and one that is made is patient.
  std::optional<bool> patient{};

  static void fields(auto& io, auto& self) {
    io.if_set("game", self.game, wire::game_id);
    io.if_set("patient", self.patient);
  }
};

// Of the listed games and the sender's own.
struct List {
  static constexpr std::string_view type = "list";
  static constexpr auto about = "Asks for a page of games, newest first.";
  using Reply = GamesPage;
  static constexpr bool repeatable = true;

  std::optional<Status> status;        // Only games with this status.
  std::optional<std::string> player;   // Only games of the player with this id.
  std::optional<std::int64_t> cursor;  // GamesPage::next of the page before.
  // From true until false, a Listing is pushed when a listed game appears or changes status.
  std::optional<bool> follow;
  // Only games with each of these words in a player's name, or the Guru's level. A page may then be
  // short, or empty, and have a `next`.
  std::optional<std::string> name{};
  // For `name`: what else the client calls the Guru, at each of ServerInfo::levels.
  std::optional<std::vector<std::string>> guru_names{};

  static void fields(auto& io, auto& self) {
    io.if_set("status", self.status);
    io.if_set("player", self.player);
    io.if_set("cursor", self.cursor);
    io.if_set("follow", self.follow);
    io.if_set("name", self.name);
    io.if_set("guru_names", self.guru_names);
  }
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
