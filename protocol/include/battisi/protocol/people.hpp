// Requests and messages about people: who is here, challenges and recovery codes. A server has them
// if ServerInfo::features has "people".
//
// A `player` in a request is an id, or a whole name that only one player has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::protocol {

inline constexpr std::size_t recovery_code_length = 10;

// It is also an entry of a PlayersPage.
struct Person {
  static constexpr std::string_view type = "player";
  static constexpr auto about = "Someone came, went or changed, after a players with follow.";
  static constexpr bool pushed = true;
  static constexpr auto lacks = words("address", "banned", "added", "name_locked", "twin_of");

  std::string id;
  std::string name;
  bool connected = false;
  bool playing = false;  // In a game that is neither waiting, paused nor finished.
  bool bot = false;
  std::optional<int> rating;      // Nothing before their first rated game.
  std::optional<bool> organiser;  // True, or nothing; like `banned` and `added`.
  // These are for organisers alone.
  std::optional<std::string> address;
  std::optional<bool> banned;
  std::optional<bool> added;          // By an organiser, for someone without a phone.
  std::optional<bool> provisional{};  // True of a rating with under games_for_a_rank, or nothing.
  std::optional<Looks> looks{};
  std::optional<bool> name_locked{};     // For organisers alone, like the next.
  std::optional<std::string> twin_of{};  // In a list of twins: the id of the oldest with this name.
  std::optional<bool> gone{};            // In a push: they were merged into another, or removed.

  static void fields(auto& io, auto& self) {
    io.always("id", self.id);
    io.always("name", self.name);
    io.if_set("looks", self.looks, wire::looks);
    io.always("connected", self.connected);
    io.always("playing", self.playing);
    io.always("bot", self.bot);
    io.always("rating", self.rating);
    io.if_set("provisional", self.provisional);
    io.if_set("organiser", self.organiser);
    io.if_set("address", self.address);
    io.if_set("banned", self.banned);
    io.if_set("added", self.added);
    io.if_set("name_locked", self.name_locked);
    io.if_set("twin_of", self.twin_of);
    io.if_set("gone", self.gone);
  }
};

struct PlayersPage {
  static constexpr std::string_view type = "players";
  static constexpr auto about = "A page of players. Only organisers get address, banned and added.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_players = 10;  // So that the longest page fits a line.

  std::vector<Person> players;
  std::optional<std::int64_t> next;  // The `cursor` of the next page, if there is one.

  static void fields(auto& io, auto& self) {
    io.always("players", self.players);
    io.always("next", self.next);
  }
};

// Answer it with request::Join or request::DeclineChallenge. It comes again after each Welcome,
// while it is open.
struct Challenged {
  static constexpr std::string_view type = "challenge";
  static constexpr auto about = "The recipient is challenged, and would play side.";
  static constexpr bool pushed = true;
  static constexpr auto lacks = words("ruling", "own_ruling", "event");

  GameId game;
  Player from;
  Side side = Side::blue;  // The recipient's.
  Rules rules;
  std::optional<TimeControl> clock;
  std::optional<Position> start;  // If it is not the opening.
  std::optional<bool> patient;
  GameKind kind;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("from", self.from);
    io.always("side", self.side);
    io.always("rules", self.rules);
    io.always("clock", self.clock);
    io.if_set("start", self.start);
    io.if_set("patient", self.patient);
    io.fields_of(self.kind);
  }
};

// It was taken up, declined or withdrawn, or has run out.
struct ChallengeClosed {
  static constexpr std::string_view type = "challenge_closed";
  static constexpr auto about = "A challenge to the recipient is open no longer.";
  static constexpr bool pushed = true;

  GameId game;
};

// Both are secrets.
struct RecoveryCode {
  static constexpr std::string_view type = "recovery";
  static constexpr auto about = "A code that works once, and after revoke the new token.";
  static constexpr bool pushed = false;

  std::string code;
  std::optional<std::string> token;  // The new one, after `revoke`.

  static void fields(auto& io, auto& self) {
    io.always("code", self.code, wire::Note{"code"});
    io.if_set("token", self.token, wire::Note{.least = 1});
  }
};

namespace request {

struct Players {
  static constexpr std::string_view type = "players";
  static constexpr auto about = "Asks for a page of players, newest first.";
  using Reply = PlayersPage;
  static constexpr bool repeatable = true;

  std::optional<std::string> name;     // Only those with this in their name.
  std::optional<bool> online;          // If true, only those who are connected.
  std::optional<std::int64_t> cursor;  // PlayersPage::next of the page before.
  std::optional<bool> follow;          // From true until false, each change is pushed as a Person.

  static void fields(auto& io, auto& self) {
    io.if_set("name", self.name);
    io.if_set("online", self.online);
    io.if_set("cursor", self.cursor);
    io.if_set("follow", self.follow);
  }
};

struct Challenge {
  static constexpr std::string_view type = "challenge";
  static constexpr auto about = "Opens a table whose free seat is kept for one player.";
  using Reply = GameState;
  static constexpr bool repeatable = false;
  static constexpr auto lacks = words("opponent", "level");

  std::string player;
  Create terms;  // Without `opponent` and `level`.

  static void fields(auto& io, auto& self) {
    io.always("player", self.player, wire::player_choice);
    io.fields_of(self.terms);
  }
};

// Join would take it up.
struct DeclineChallenge {
  static constexpr std::string_view type = "decline_challenge";
  static constexpr auto about = "Turns a challenge down.";
  using Reply = GameState;
  static constexpr bool repeatable = true;

  GameId game;
};

struct Recovery {
  static constexpr std::string_view type = "recovery";
  static constexpr auto about = "Asks for a code for hello on another device.";
  using Reply = RecoveryCode;
  static constexpr bool repeatable = false;

  std::optional<bool> revoke;   // Also replaces the token, which shuts every other device out.
  std::optional<bool> leave{};  // Using the code shuts every other device out, this one too.

  static void fields(auto& io, auto& self) {
    io.if_set("revoke", self.revoke);
    io.if_set("leave", self.leave);
  }
};

}  // namespace request
}  // namespace battisi::protocol
