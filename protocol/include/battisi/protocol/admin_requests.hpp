// What organisers ask about players, games and the server.
//
// A `player` in a request is an id, or a whole name that only one player has.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "battisi/protocol/admin_messages.hpp"
#include "battisi/protocol/people.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::protocol {

// The winner, a draw, or no result.
enum class Verdict : std::uint8_t { red, blue, draw, abort };
constexpr auto names_of(Verdict) { return words("red", "blue", "draw", "abort"); }

namespace request {

struct Organise {
  static constexpr std::string_view type = "organise";
  static constexpr auto about = "Makes the caller an organiser.";
  using Reply = Done;
  static constexpr bool repeatable = false;

  std::string key;                  // From `battisi admin key`.
  std::optional<bool> new_token{};  // Keeps the role from other devices that have this token.

  static void fields(auto& io, auto& self) {
    io.always("key", self.key);
    io.if_set("new_token", self.new_token);
  }
};

}  // namespace request

// Anyone but an organiser or the operator gets not_allowed. Only the operator may kick, ban,
// rename, merge or make a code for an organiser.
namespace admin {

struct Players {
  static constexpr std::string_view type = "admin_players";
  static constexpr auto about = "As players, with addresses and the banned.";
  using Reply = PlayersPage;
  static constexpr bool repeatable = true;
  static constexpr bool for_operator_alone = false;

  std::optional<std::string> name;
  std::optional<bool> online;
  std::optional<bool> kept;  // If true, only organisers, the banned and the added.
  std::optional<std::int64_t> cursor;
  std::optional<bool> by_name{};          // If true, in that order.
  std::optional<bool> twins{};            // If true, only those whose name another has, by name.
  std::optional<bool> listed{};           // If true, only those of this connection's last AddList.
  std::optional<std::string> phone_of{};  // Only the others who came from this player's phones.

  static void fields(auto& io, auto& self) {
    io.if_set("name", self.name);
    io.if_set("online", self.online);
    io.if_set("cursor", self.cursor);
    io.if_set("kept", self.kept);
    io.if_set("by_name", self.by_name);
    io.if_set("twins", self.twins);
    io.if_set("listed", self.listed);
    io.if_set("phone_of", self.phone_of, wire::player_choice);
  }
};

struct Games {
  static constexpr std::string_view type = "admin_games";
  static constexpr auto about = "Asks for a page of every unfinished game, hidden ones too.";
  using Reply = GamesPage;
  static constexpr bool repeatable = true;
  static constexpr bool for_operator_alone = false;

  std::optional<std::int64_t> cursor;

  static void fields(auto& io, auto& self) { io.if_set("cursor", self.cursor); }
};

struct Log {
  static constexpr std::string_view type = "admin_log";
  static constexpr auto about = "Asks for a page of the audit list.";
  using Reply = LogPage;
  static constexpr bool repeatable = true;
  static constexpr bool for_operator_alone = false;

  std::optional<std::int64_t> cursor;

  static void fields(auto& io, auto& self) { io.if_set("cursor", self.cursor); }
};

struct Losses {
  static constexpr std::string_view type = "admin_losses";
  static constexpr auto about = "Asks what a rescue of the database could not rebuild.";
  using Reply = LossesPage;
  static constexpr bool repeatable = true;
  static constexpr bool for_operator_alone = false;

  std::optional<std::int64_t> cursor;

  static void fields(auto& io, auto& self) { io.if_set("cursor", self.cursor); }
};

// It voids the player's recovery code.
struct Grant {
  static constexpr std::string_view type = "admin_grant";
  static constexpr auto about = "Gives the role. For the operator alone.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = true;

  std::string player;
};

// It voids the key.
struct Revoke {
  static constexpr std::string_view type = "admin_revoke";
  static constexpr auto about = "Takes the role away. For the operator alone.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = true;

  std::string player;
};

// It voids the last one.
struct Key {
  static constexpr std::string_view type = "admin_key";
  static constexpr auto about = "Makes a new key for organise. For the operator alone.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = true;
};

struct Kick {
  static constexpr std::string_view type = "admin_kick";
  static constexpr auto about = "Closes the player's waiting tables and connection.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
};

// They lose their games in play.
struct Ban {
  static constexpr std::string_view type = "admin_ban";
  static constexpr auto about = "Kicks the player, ends their games, and keeps them out.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
};

struct Unban {
  static constexpr std::string_view type = "admin_unban";
  static constexpr auto about = "Ends a ban.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
};

struct Door {
  static constexpr std::string_view type = "admin_door";
  static constexpr auto about = "Sets, or asks, whether newcomers are admitted.";
  using Reply = DoorState;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::optional<bool> open;  // Without it, nothing changes.

  static void fields(auto& io, auto& self) { io.if_set("open", self.open); }
};

struct Pin {
  static constexpr std::string_view type = "admin_pin";
  static constexpr auto about = "Makes a new PIN.";
  using Reply = DoorState;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;
};

// They can take it over with a Code.
struct Add {
  static constexpr std::string_view type = "admin_add";
  static constexpr auto about = "Makes a player for someone without a phone.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string name;
  std::optional<bool> unless_taken{};  // It is refused if a player has the name.

  static void fields(auto& io, auto& self) {
    io.always("name", self.name);
    io.if_set("unless_taken", self.unless_taken);
  }
};

struct Remove {
  static constexpr std::string_view type = "admin_remove";
  static constexpr auto about = "Deletes a player who has no games.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
};

struct FreeName {
  static constexpr std::string_view type = "admin_free_name";
  static constexpr auto about = "Lets a player change a name that an organiser set.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
};

struct Rename {
  static constexpr std::string_view type = "admin_rename";
  static constexpr auto about = "Renames a player, in finished games too.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
  std::string name;

  static void fields(auto& io, auto& self) {
    io.always("player", self.player, wire::player_choice);
    io.always("name", self.name);
  }
};

// For request::Hello.
struct Code {
  static constexpr std::string_view type = "admin_code";
  static constexpr auto about = "Makes a code that replaces the player's token.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
};

// The games and token of `player` become those of `into`.
struct Merge {
  static constexpr std::string_view type = "admin_merge";
  static constexpr auto about = "Makes one player of two.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string player;
  std::string into;

  static void fields(auto& io, auto& self) {
    io.always("player", self.player, wire::player_choice);
    io.always("into", self.into, wire::player_choice);
  }
};

struct Pair {
  static constexpr std::string_view type = "admin_pair";
  static constexpr auto about = "Starts a game. A side is a player, or guru:LEVEL.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string red;  // A player, or "guru:easy".
  std::string blue;
  std::optional<RuleChoices> rules;  // These are as in request::Create.
  std::optional<ClockChoice> clock;
  std::optional<bool> patient;
  std::optional<bool> strict;
  std::optional<Millis> no_show;
  std::optional<Millis> turn_limit;
  std::optional<std::uint32_t> nodes;
  std::optional<bool> rated{};

  static void fields(auto& io, auto& self) {
    io.always("red", self.red);
    io.always("blue", self.blue);
    io.if_set("rules", self.rules);
    io.if_set("clock", self.clock);
    io.if_set("patient", self.patient);
    io.if_set("strict", self.strict);
    io.if_set("rated", self.rated);
    io.if_set("no_show_ms", self.no_show, wire::no_show_range);
    io.if_set("turn_ms", self.turn_limit, wire::turn_limit_range);
    io.if_set("nodes", self.nodes, wire::Range{1, max_guru_nodes});
  }
};

struct SetResult {
  static constexpr std::string_view type = "admin_result";
  static constexpr auto about = "Ends a game, or corrects a finished one.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  GameId game;
  Verdict result = Verdict::abort;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("result", self.result);
  }
};

struct Pause {
  static constexpr std::string_view type = "admin_pause";
  static constexpr auto about = "Pauses a game until admin_resume.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  GameId game;
};

// Whoever is connected.
struct Resume {
  static constexpr std::string_view type = "admin_resume";
  static constexpr auto about = "Ends a pause.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  GameId game;
};

struct Time {
  static constexpr std::string_view type = "admin_time";
  static constexpr auto about = "Adds to a clock, or takes from it.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  GameId game;
  Side side = Side::red;
  int seconds = 0;

  static void fields(auto& io, auto& self) {
    constexpr auto most = std::chrono::floor<std::chrono::seconds>(TimeControl::longest).count();
    io.always("game", self.game, wire::game_id);
    io.always("side", self.side);
    io.always("seconds", self.seconds, wire::Range{-most, most});
  }
};

struct Announce {
  static constexpr std::string_view type = "admin_announce";
  static constexpr auto about = "Tells everyone who is connected.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string text;  // Up to max_announcement_code_points.

  static void fields(auto& io, auto& self) { io.always("text", self.text); }
};

// Ratings carry over.
struct Season {
  static constexpr std::string_view type = "admin_season";
  static constexpr auto about = "Starts a new season of the ladder.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;
};

}  // namespace admin

}  // namespace battisi::protocol
