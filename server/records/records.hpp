// Everything about players and games that outlives the daemon.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "battisi/engine/record.hpp"
#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/organisers.hpp"
#include "battisi/protocol/requests.hpp"
#include "server/records/game_id.hpp"

namespace battisi::records {

using protocol::Millis;
using protocol::RulingKind;
using protocol::Status;

using PlayerId = std::int64_t;

// "p7"
std::string player_id_text(PlayerId id);
std::optional<PlayerId> parse_player_id(std::string_view text);

enum class EventId : std::int64_t {};
inline std::int64_t number_of(EventId id) { return static_cast<std::int64_t>(id); }

// "e3"
std::string event_id_text(EventId id);
std::optional<EventId> parse_event_id(std::string_view text);

// What stands for a name that the operator deleted, and for one that a record left out.
inline constexpr std::string_view deleted_name = "(deleted)";
inline constexpr std::string_view unknown_name = "?";

struct PlayerRecord {
  PlayerId id = 0;
  std::string name;
  std::string token;
  bool is_bot = false;
  bool is_organiser = false;
  bool is_banned = false;
  bool was_added = false;  // By an organiser.
  bool is_name_locked = false;
  bool has_plain_token = false;  // `token` is not their own, but one that never carries the role.

  bool acts_as_organiser() const { return is_organiser && !has_plain_token; }
  bool operator==(const PlayerRecord&) const = default;
};

// A player, as others know them.
struct NamedPlayer {
  PlayerId id = 0;
  std::string name;

  bool operator==(const NamedPlayer&) const = default;
};

inline NamedPlayer named(const PlayerRecord& player) { return {player.id, player.name}; }
protocol::Player public_player(const NamedPlayer& player);

struct SeatRecord {
  std::optional<PlayerId> player;  // None for the Guru and in imported games.
  std::string name;
  std::optional<std::string> guru;  // The level.

  bool operator==(const SeatRecord&) const = default;
};

struct TimedAction {
  Action action;
  std::uint32_t ms = 0;     // Charged to the mover. The clocks follow from these.
  std::uint32_t nodes = 0;  // What the Guru searched to choose it.

  bool operator==(const TimedAction&) const = default;
};

struct GuruSettings {
  int version = 0;
  std::int64_t seed = 0;
  std::optional<Millis> think;
  Millis pace = protocol::default_pace;
  BySide<std::optional<std::uint32_t>> nodes{};

  bool operator==(const GuruSettings&) const = default;
};

// For labels only: a box without a battery-backed clock has the wrong date until it is told.
struct WallTime {
  Millis since_1970{};
  bool synchronised = false;

  bool operator==(const WallTime&) const = default;
};

// `storage` is never stored.
enum class PauseKind : std::uint8_t { agreed, absence, restart, storage, organiser };
constexpr auto names_of(PauseKind) {
  return words("agreed", "absence", "restart", "storage", "organiser");
}

struct Ending {
  Ending(Result result) : winner(result.winner), reason(result.reason) {}
  explicit Ending(protocol::Verdict organisers);

  std::optional<Side> winner;
  // None if an organiser gave a win or a draw, since then nobody resigned or agreed.
  std::optional<Reason> reason;

  bool is_aborted() const { return reason == Reason::aborted; }
  bool operator==(const Ending&) const = default;
};

struct GameRecord {
  GameId id;
  std::int64_t serial = 0;
  BySide<std::optional<SeatRecord>> seats;
  Rules rules;
  Position start = Position::opening();
  std::optional<protocol::TimeControl> clock;
  GuruSettings guru;
  bool listed = true;
  bool practice = false;
  bool patient = false;
  WallTime created;

  Status status = Status::waiting;
  std::optional<PauseKind> pause;
  std::int64_t seq = 0;
  std::vector<TimedAction> actions;
  Millis spent{};  // On the next action, before a pause or the end.
  int takebacks = 0;
  int hints = 0;
  int rulings = 0;  // By organisers. Of two exports of a game, the later has more.
  std::optional<Ending> result;
  std::optional<WallTime> finished;
  std::optional<GameId> rematch;
  // Of an imported game: its id on the server where it was played, or empty if it had none.
  std::optional<GameId> origin;
  // Where it was played. An imported game has the words of its record.
  std::optional<std::string> event;
  std::optional<std::string> round;
  std::optional<std::string> board;
  std::optional<EventId> event_id;  // If that is an event of this server.

  std::optional<Millis> no_show;  // Set if the game is strict.
  std::optional<Millis> turn_limit;
  BySide<Millis> added_time;            // By organisers.
  std::optional<NamedPlayer> kept_for;  // Of a challenge, until it begins.
  BySide<bool> bots;
  bool strict = false;
  bool rated = false;
  std::optional<RulingKind> ruling;
  std::optional<PlayerId> ruled_by;  // None for the operator, and in an imported game.
  bool own_ruling = false;           // That organiser played in the game.
  bool declined = false;             // Such a challenge is dropped, so this is never stored.

  // None for a free seat, the Guru's, and one in an imported game.
  std::optional<PlayerId> player_at(Side side) const {
    return seats[side] ? seats[side]->player : std::nullopt;
  }
  bool seats_player(Side side, PlayerId player) const { return player_at(side) == player; }
  bool seats_player(PlayerId player) const {
    return seats_player(Side::red, player) || seats_player(Side::blue, player);
  }
  // Of a game that has a free seat.
  PlayerId host() const { return player_at(seats.red ? Side::red : Side::blue).value(); }
  bool seats_guru(Side side) const { return seats[side] && seats[side]->guru; }
  bool is_timed() const { return clock || turn_limit; }
  bool is_in_lobby() const { return listed && !kept_for; }
  const GameId& first_id() const { return origin ? *origin : id; }
  bool has_set_position() const { return start != Position::opening(start.turn); }
  // Saving such a game removes it: it is not worth archiving.
  bool is_dropped() const {
    const bool counts = event_id || (ruling && seats.red && seats.blue);
    return result && (practice || (result->is_aborted() && actions.empty() && !counts));
  }

  bool operator==(const GameRecord&) const = default;
};

// A game without its actions, for lists.
struct GameSummary {
  std::int64_t entry = 0;  // Rises in the order that games reached the store.
  GameRecord record;
  int ply = 0;
};

// So much can be added to the clock's reading without overflow.
inline constexpr Millis longest_time = std::chrono::years{20};
inline bool are_sound(std::initializer_list<Millis> times) {
  return std::ranges::all_of(
      times, [](Millis each) { return each >= -longest_time && each <= longest_time; });
}

// What no sound record has, if this one has it: the parts that say how the game stands disagree.
std::optional<std::string_view> contradiction_in(const GameRecord& record);

// Everything that can be wrong with a record: the same, its text, and its game by the engine.
std::optional<std::string> damage_of(const GameRecord& record);

// Throws if an action is illegal, which means that the record is damaged.
Game replay(const GameRecord& record);

// `game` is the replay of `record`.
std::vector<protocol::TimedTurn> timed_turns(const GameRecord& record, const Game& game);

// The wire leaves a flag out unless it is set.
inline std::optional<bool> if_true(bool flag) { return flag ? std::optional{true} : std::nullopt; }

}  // namespace battisi::records
