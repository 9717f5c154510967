// What organisers ask, and what others hear of it. A server has these if ServerInfo::features has
// "organiser".
//
// A `player` in a request is an id, or a whole name that only one player has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/requests.hpp"
#include "battisi/protocol/tournaments.hpp"

namespace battisi::protocol {

inline constexpr std::size_t max_announcement_code_points = 200;

// The winner, a draw, or no result.
enum class Verdict : std::uint8_t { red, blue, draw, abort };
constexpr auto names_of(Verdict) { return words("red", "blue", "draw", "abort"); }

namespace request {

// Makes the sender an organiser. The reply is Done.
struct Organise {
  static constexpr std::string_view type = "organise";
  std::string key;  // From `battisi admin key`.
};

}  // namespace request

// Anyone but an organiser or the operator gets not_allowed. The reply is Done unless it says
// otherwise. Only the operator may kick, ban, rename, merge or make a code for an organiser.
namespace admin {

// As request::Players, with addresses and the banned. The reply is a PlayersPage.
struct Players {
  static constexpr std::string_view type = "admin_players";
  std::optional<std::string> name;
  std::optional<bool> online;
  std::optional<bool> kept;  // If true, only organisers, the banned and the added.
  std::optional<std::int64_t> cursor;
};

// Every unfinished game, hidden ones too. The reply is a GamesPage.
struct Games {
  static constexpr std::string_view type = "admin_games";
  std::optional<std::int64_t> cursor;
};

// The audit list. The reply is a LogPage.
struct Log {
  static constexpr std::string_view type = "admin_log";
  std::optional<std::int64_t> cursor;
};

// Gives the role, and voids the player's recovery code. For the operator alone.
struct Grant {
  static constexpr std::string_view type = "admin_grant";
  std::string player;
};

// Takes the role away, and voids the key. For the operator alone.
struct Revoke {
  static constexpr std::string_view type = "admin_revoke";
  std::string player;
};

// Makes a new key for request::Organise, and voids the last. For the operator alone.
struct Key {
  static constexpr std::string_view type = "admin_key";
};

// Closes the player's waiting tables and their connection.
struct Kick {
  static constexpr std::string_view type = "admin_kick";
  std::string player;
};

// As Kick; they also lose their games in play, and are not welcomed again.
struct Ban {
  static constexpr std::string_view type = "admin_ban";
  std::string player;
};

// Ends a Ban.
struct Unban {
  static constexpr std::string_view type = "admin_unban";
  std::string player;
};

// Whether newcomers are admitted. The reply is a DoorState.
struct Door {
  static constexpr std::string_view type = "admin_door";
  std::optional<bool> open;  // Without it, nothing changes.
};

// Makes a new PIN for newcomers. The reply is a DoorState.
struct Pin {
  static constexpr std::string_view type = "admin_pin";
};

// Makes a player for someone without a phone, who can take it over with a Code.
struct Add {
  static constexpr std::string_view type = "admin_add";
  std::string name;
};

// In finished games too.
struct Rename {
  static constexpr std::string_view type = "admin_rename";
  std::string player;
  std::string name;
};

// Makes a code for request::Hello. Using it replaces the player's token.
struct Code {
  static constexpr std::string_view type = "admin_code";
  std::string player;
};

// One person came as two: the games and token of `player` become those of `into`.
struct Merge {
  static constexpr std::string_view type = "admin_merge";
  std::string player;
  std::string into;
};

// Starts a game.
struct Pair {
  static constexpr std::string_view type = "admin_pair";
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
};

// Ends a game, or corrects a finished one.
struct SetResult {
  static constexpr std::string_view type = "admin_result";
  GameId game;
  Verdict result = Verdict::abort;
};

// Pauses a game until Resume.
struct Pause {
  static constexpr std::string_view type = "admin_pause";
  GameId game;
};

// Ends a pause, whoever is connected.
struct Resume {
  static constexpr std::string_view type = "admin_resume";
  GameId game;
};

// Adds to a side's clock, or takes from it.
struct Time {
  static constexpr std::string_view type = "admin_time";
  GameId game;
  Side side = Side::red;
  int seconds = 0;
};

// Everyone who is connected gets an Announcement.
struct Announce {
  static constexpr std::string_view type = "admin_announce";
  std::string text;  // Up to max_announcement_code_points.
};

// Starts a new season of the ladder. Ratings carry over.
struct Season {
  static constexpr std::string_view type = "admin_season";
};

// Makes an open event, whose games are strict.
struct CreateEvent {
  static constexpr std::string_view type = "admin_event_create";
  std::string name;  // Up to max_event_name_code_points.
  EventFormat format = EventFormat::swiss;
  TimeControl clock;
  std::optional<int> rounds;  // Of a Swiss. By default they follow from the number of entrants.
  std::optional<int> games;   // Of each pairing. By default 1, or 2 for each opening.
  std::optional<std::vector<Position>> openings;  // Every pairing plays each from both sides.
  std::optional<int> boards;                      // In play at once, at most.
  std::optional<RuleChoices> rules;               // These are as in request::Create.
  std::optional<Millis> no_show;
  std::optional<Millis> turn_limit;
  std::optional<bool> rated;
  // After the first, each round is paired this long after the last result. A board that is not
  // ready starts this long after it was paired.
  std::optional<Millis> auto_break;
  std::optional<std::string> date;  // "2026-03-09". By default the server's, in UTC.
};

// Enters all of them, or none. It also brings back those who have left.
struct EnterPlayers {
  static constexpr std::string_view type = "admin_event_enter";
  std::string event;
  std::vector<std::string> players;  // Each is a player, "guru:easy" or "guru:easy,nodes=1000".
};

// As request::LeaveEvent, but they cannot return by themselves.
struct RemoveEntrant {
  static constexpr std::string_view type = "admin_event_leave";
  std::string event;
  std::string player;
};

// Pairs the next round.
struct NextRound {
  static constexpr std::string_view type = "admin_event_next";
  std::string event;
};

// Starts a board whoever is ready, or ends its pause after a restart.
struct StartBoards {
  static constexpr std::string_view type = "admin_event_start";
  std::string event;
  std::optional<int> board;  // Of the latest round. By default all that wait.
};

// Scores a game that is not in play, or corrects its score.
struct ScoreBoard {
  static constexpr std::string_view type = "admin_event_result";
  std::string event;
  int board = 0;
  Verdict result = Verdict::abort;
  std::optional<int> round;   // By default the latest.
  std::optional<int> number;  // By default the board's first game without a score, or its last.
};

// Finishes an event as it stands. No game of it may be in play.
struct EndEvent {
  static constexpr std::string_view type = "admin_event_end";
  std::string event;
};

// Pauses its games, and starts no more until ResumeEvent.
struct PauseEvent {
  static constexpr std::string_view type = "admin_event_pause";
  std::string event;
};

struct ResumeEvent {
  static constexpr std::string_view type = "admin_event_resume";
  std::string event;
};

// Later versions add alternatives, so give a visitor a default.
using Request = std::variant<Players, Games, Log, Grant, Revoke, Key, Kick, Ban, Unban, Door, Pin,
                             Add, Rename, Code, Merge, Pair, SetResult, Pause, Resume, Time,
                             Announce, Season, CreateEvent, EnterPlayers, RemoveEntrant, NextRound,
                             StartBoards, ScoreBoard, EndEvent, PauseEvent, ResumeEvent>;

}  // namespace admin

// It is done, and on disk. Each field is there if the request was about one, or made one.
struct Done {
  static constexpr std::string_view type = "done";
  std::optional<Player> player;
  std::optional<GameId> game;
  std::optional<std::string> code;
  std::optional<std::string> key;
  std::optional<std::string> event{};
};

struct DoorState {
  static constexpr std::string_view type = "door";
  bool open = true;
  std::optional<std::string> pin;
};

struct LogEntry {
  std::int64_t number = 0;
  Millis time{};             // Unix time.
  std::optional<Player> by;  // Nothing for the operator.
  std::string action;        // The request's type without "admin_".
  std::optional<Player> player;
  std::optional<Player> other;  // The old name of a rename, `into` of a merge, or Blue of a pair.
  std::optional<GameId> game;
  std::optional<std::string> detail;
  std::optional<std::string> event{};  // Its id.
};

// Newest first.
struct LogPage {
  static constexpr std::string_view type = "log";
  std::vector<LogEntry> entries;
  std::optional<std::int64_t> next;  // The `cursor` of the next page, if there is one.
};

struct Announcement {
  static constexpr std::string_view type = "announcement";
  std::string text;
};

// An organiser did something that affects the recipient.
struct Notice {
  static constexpr std::string_view type = "notice";
  std::string action;                  // As in a LogEntry.
  std::optional<Player> player;        // The recipient as they are now, if it was done to them.
  std::optional<GameId> game;          // If it was done to their game.
  std::optional<std::string> event{};  // Or to their place in this event.
};

}  // namespace battisi::protocol
