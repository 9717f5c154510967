// Requests and messages about people: who is here, challenges and recovery codes. A server has them
// if ServerInfo::features has "people".
//
// A `player` in a request is an id, or a whole name that only one player has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::protocol {

inline constexpr std::size_t recovery_code_length = 10;

namespace request {

// Asks who the server knows, newest first. The reply is a PlayersPage.
struct Players {
  static constexpr std::string_view type = "players";
  std::optional<std::string> name;     // Only those with this in their name.
  std::optional<bool> online;          // If true, only those who are connected.
  std::optional<std::int64_t> cursor;  // PlayersPage::next of the page before.
  std::optional<bool> follow;          // From true until false, each change is pushed as a Person.
};

// Opens a table whose free seat is kept for one player. The reply is its GameState.
struct Challenge {
  static constexpr std::string_view type = "challenge";
  std::string player;
  Create terms;  // Without `opponent` and `level`.
};

// Turns a challenge down, where Join would take it up. The reply is its last GameState.
struct DeclineChallenge {
  static constexpr std::string_view type = "decline_challenge";
  GameId game;
};

// Asks for a code for Hello on another device. The reply is a RecoveryCode.
struct Recovery {
  static constexpr std::string_view type = "recovery";
  std::optional<bool> revoke;  // Also replaces the token, which shuts every other device out.
};

}  // namespace request

// An entry of a PlayersPage, and a message of its own for those who follow.
struct Person {
  static constexpr std::string_view type = "player";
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
};

struct PlayersPage {
  static constexpr std::string_view type = "players";
  static constexpr std::size_t most_players = 10;  // So that the longest page fits a line.
  std::vector<Person> players;
  std::optional<std::int64_t> next;  // The `cursor` of the next page, if there is one.
};

// The recipient is challenged, and answers with request::Join or request::DeclineChallenge. It
// comes again after each Welcome, while it is open.
struct Challenged {
  static constexpr std::string_view type = "challenge";
  GameId game;
  Player from;
  Side side = Side::blue;  // The recipient's.
  Rules rules;
  std::optional<TimeControl> clock;
  std::optional<Position> start;  // If it is not the opening.
  std::optional<bool> patient;
  GameKind kind;
};

// A challenge to the recipient was taken up, declined or withdrawn, or has run out.
struct ChallengeClosed {
  static constexpr std::string_view type = "challenge_closed";
  GameId game;
};

// Both are secrets.
struct RecoveryCode {
  static constexpr std::string_view type = "recovery";
  std::string code;
  std::optional<std::string> token;  // The new one, after `revoke`.
};

}  // namespace battisi::protocol
