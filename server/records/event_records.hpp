// What a store keeps of events, and what it is asked about them.
#pragma once

#include <compare>

#include "battisi/protocol/tournaments.hpp"
#include "server/records/club_records.hpp"

namespace battisi::records {

using protocol::EventFormat;
using protocol::Points;
using protocol::Score;
using protocol::Unplayed;

// "p7" or "guru:easy"
using EntrantId = std::string;
inline constexpr std::string_view guru_prefix = "guru:";

// None for a player.
std::optional<std::string> level_of(const EntrantId& entrant);
// "Guru (easy)"
std::string guru_entrant_name(std::string_view level);

struct EventHeader {
  EventId id{};
  std::string name;
  std::string date;
  EventFormat format = EventFormat::swiss;
  Rules rules;
  protocol::TimeControl clock;
  std::optional<int> rounds;  // Of a Swiss. It is set when the first is paired, at the latest.
  int games = 1;              // Of each pairing.
  std::vector<Position> openings;
  std::optional<int> boards;
  Millis no_show = protocol::default_no_show;
  std::optional<Millis> turn_limit;
  std::optional<Millis> auto_break;
  bool rated = false;
  bool paused = false;
  bool finished = false;
  // By an organiser, before the first round, which left no entrant to mark. The latest are last.
  std::vector<EntrantId> taken_out;
  bool real_boards = false;  // Then no game starts, and the terms of its games are not in use.
  bool pinned = false;       // To the wall. At most one event is.
  // In tie-breaks, as FIDE has since 2026. Older events keep the standings that they had.
  bool caps_unplayed_wins = true;

  bool operator==(const EventHeader&) const = default;
};

// `withdrawn` is for not coming. Only an organiser brings back someone who was `removed`.
enum class Membership : std::uint8_t { present, left, withdrawn, removed };
constexpr auto names_of(Membership) { return words("present", "left", "withdrawn", "removed"); }

struct EntrantRecord {
  EntrantId id;
  std::string name;  // This and the next are read from the player, and not kept with the event.
  bool is_bot = false;
  std::optional<std::uint32_t> nodes;  // The Guru's.
  int seed = 0;                        // From 1, once the first round is paired.
  Membership membership = Membership::present;
  int entered_in = 0;             // The latest round when they entered, or last returned.
  std::int64_t entered_from = 0;  // A hash of their address, if they entered by themselves.

  bool is_present() const { return membership == Membership::present; }
  bool operator==(const EntrantRecord&) const = default;
};

struct Slot {
  int round = 0;
  int board = 0;
  int number = 1;  // Among the board's games.

  bool is_at_board_of(const Slot& other) const {
    return round == other.round && board == other.board;
  }
  auto operator<=>(const Slot&) const = default;
};

struct Outcome {
  Score score;
  std::optional<Unplayed> unplayed;
  int beads = 0;  // Red's captures, less Blue's.
  bool own_ruling = false;
  std::optional<PlayerId> ruled_by;

  bool operator==(const Outcome&) const = default;
};

// One game, or a bye, which has its outcome from the start.
struct PairingRecord {
  Slot place;
  EntrantId red;
  std::optional<EntrantId> blue;
  std::optional<GameId> game;
  std::optional<Outcome> outcome;

  const EntrantId& at(Side side) const { return side == Side::red ? red : blue.value(); }
  bool seats(const EntrantId& entrant) const { return red == entrant || blue == entrant; }
  Side side_of(const EntrantId& entrant) const { return red == entrant ? Side::red : Side::blue; }
  bool is_in_play() const { return game && !outcome; }
  bool is_waiting() const { return !game && !outcome; }
  bool was_played() const { return blue && outcome && !outcome->unplayed; }
  bool operator==(const PairingRecord&) const = default;
};

// Everyone in a pairing is an entrant.
struct EventRecord {
  EventHeader header;
  std::vector<EntrantRecord> entrants;  // In the order of entering.
  std::vector<PairingRecord> pairings;  // By their places.

  int round() const { return pairings.empty() ? 0 : pairings.back().place.round; }
  const EntrantRecord* find_entrant(const EntrantId& id) const;
  const PairingRecord* find_game(const GameId& game) const;
  bool operator==(const EventRecord&) const = default;
};

// Such as "e3/2/1/1": the ledger's subject for a result that no game on this server gave.
std::string real_board_subject(EventId event, const Slot& place);

// What no sound record has, if this one has it. Pairing and scoring rely on this check.
std::optional<std::string_view> contradiction_in(const EventRecord& record);

// Each part adds or replaces what has its id or place.
struct EventChange {
  EventId event{};
  std::optional<EventHeader> header;
  std::vector<EntrantRecord> entrants;
  std::vector<EntrantId> dropped_entrants;
  std::vector<PairingRecord> pairings;
  std::vector<Slot> dropped_pairings;
  bool deletes_event = false;  // Whoever holds the record sees to that, and `apply_to` does not.

  bool is_empty() const;
  void apply_to(EventRecord& record) const;
};

// It touches one pairing alone, so it needs no knowledge of the event or of other saves.
struct EventGameResult {
  EventId event{};
  GameId game;
  Outcome outcome;

  void apply_to(EventRecord& record) const;
};

// Where both are entrants, `into` remains.
void reseat_entrant(EventRecord& record, const Reseating& reseating);

Score score_of(const Ending& result);
// Of a finished game.
Outcome outcome_of(const GameRecord& game);

// Queries

struct FoundEvents {
  std::vector<EventRecord> events;
};

struct EventQuery {
  using Answer = FoundEvents;
  EventId event{};

  auto operator<=>(const EventQuery&) const = default;
};

// Those that both players are in.
struct SharedEventsQuery {
  using Answer = FoundEvents;
  PlayerId one = 0;
  PlayerId another = 0;

  auto operator<=>(const SharedEventsQuery&) const = default;
};

struct EventBrief {
  EventHeader header;
  int round = 0;
  int entrants = 0;
};

struct FoundEventBriefs {
  std::vector<EventBrief> events;
};

// Newest first.
struct EventListQuery {
  using Answer = FoundEventBriefs;
  std::optional<std::int64_t> before;
  std::size_t most = 0;
  std::optional<std::string> name;  // A whole one, compared by its appearance.
  bool only_pinned = false;
  std::optional<PlayerId> entrant{};

  auto operator<=>(const EventListQuery&) const = default;
};

}  // namespace battisi::records
