// What is asked of a store. It commits saves in the order asked. Loads run beside them: one
// reflects every commit that was reported before it was asked for, and perhaps later ones.
#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "server/records/club_records.hpp"
#include "server/records/event_records.hpp"
#include "server/records/ledger_records.hpp"
#include "server/records/name_search.hpp"
#include "server/records/records.hpp"

namespace battisi::records {

// Actions that leave a game in play. Each raises its seq by one, and `spent` returns to 0.
struct NewActions {
  GameId game;
  std::int64_t first_seq = 0;  // The game's seq before them.
  std::vector<TimedAction> actions;
};

// The game that a player finished last, which they are shown when they return.
struct LatestGame {
  PlayerId player = 0;
  GameId game;
};

// Changes nothing that anyone reads: its commit only shows that the disk works.
struct Probe {};

// A GameRecord that is_dropped removes its game. A PlayerRecord adds its player, unless the store
// has them.
using Write = std::variant<NewActions, GameRecord, PlayerRecord, LatestGame, Probe, PlayerChange,
                           Reseating, ClubSettings, NewPin, AuditEntry, EventChange,
                           EventGameResult, RatedResult, NewSeason, PhoneUse>;

struct FoundGame {
  std::optional<GameRecord> record;
};
// For a game that is not in play: one in play is in the referee's memory.
struct GameQuery {
  using Answer = FoundGame;
  GameId game;

  auto operator<=>(const GameQuery&) const = default;
};

struct FoundList {
  std::vector<GameSummary> games;
  // If the store stopped looking before it had enough, the `before_entry` to go on with.
  std::optional<std::int64_t> unsearched_before{};
};
// The games in the lobby and the viewer's own, newest first.
struct ListQuery {
  using Answer = FoundList;
  PlayerId viewer = 0;
  std::optional<Status> status;
  std::optional<PlayerId> player;
  std::optional<std::int64_t> before_entry;
  std::size_t most = 0;
  std::optional<NameSearch> name{};
  bool every_unfinished = false;  // Instead: all of those, whoever may see them.

  auto operator<=>(const ListQuery&) const = default;
};

struct FoundGameIds {
  std::vector<GameId> games;
};
// Those among them that are unlisted, and in which the viewer does not sit.
struct HiddenGamesQuery {
  using Answer = FoundGameIds;
  PlayerId viewer = 0;
  std::vector<GameId> among;

  auto operator<=>(const HiddenGamesQuery&) const = default;
};

using Query =
    std::variant<GameQuery, ListQuery, HiddenGamesQuery, PlayerQuery, CodeQuery, IdQuery, NameQuery,
                 PeopleQuery, AuditQuery, EventQuery, SharedEventsQuery, EventListQuery,
                 LedgerQuery, NamesakesQuery, PhoneQuery, WithoutGamesQuery, LossesQuery>;

struct LoadFailed {};
using Found =
    std::variant<LoadFailed, FoundGame, FoundList, FoundGameIds, FoundPlayer, FoundPeople,
                 FoundAudit, FoundEvents, FoundEventBriefs, FoundLedger, protocol::LossesPage>;

// Comes back with the answer. Only whoever asked knows what it stands for.
enum class JobId : std::uint64_t {};

// All or nothing.
struct Save {
  JobId id{};
  std::string_view purpose;  // A literal, for the log.
  std::vector<Write> writes;
};

// `rejected` is one save's own trouble, such as a damaged row, while others go through.
enum class SaveOutcome : std::uint8_t { committed, disk_failed, rejected };

struct Load {
  JobId id{};
  std::string_view purpose;  // Likewise.
  Query query;
  bool is_urgent = false;  // It goes before all that are not.
};

// What the operator has removed from the store, behind the referee's back.
using Deleted = std::variant<GameId, PlayerId>;

// What the referee starts from. The store has already paused every game that was in play.
struct Restored {
  std::uint64_t id_key = 0;
  std::int64_t next_serial = 0;
  PlayerId next_player = 1;
  // Unfinished games that wait for nobody's return: those that end without it (waiting, practice,
  // or without a move), those between two Gurus, and those of events.
  std::vector<GameRecord> unattended;
  ClubSettings club{};
  std::vector<EventRecord> events{};  // The unfinished ones.
  EventId next_event{1};
  std::int64_t last_in_ledger = 0;
  int season = 1;
};

}  // namespace battisi::records
