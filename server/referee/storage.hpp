// What the referee asks of a store. The store works in the order asked, and a load reflects
// exactly the commits that were reported before it.
#pragma once

#include <variant>
#include <vector>

#include "server/referee/records.hpp"

namespace battisi::referee {

// Actions that leave a game in play. Each raises its seq by one, and `spent` returns to 0.
struct NewActions {
  GameId game;
  std::int64_t first_seq = 0;  // The game's seq before them.
  std::vector<TimedAction> actions;
};

using Write = std::variant<NewActions, GameRecord, PlayerRecord>;

struct GameQuery {
  GameId game;
};
struct FoundGame {
  GameId game;
  std::optional<GameRecord> record;
};

struct PlayerQuery {
  std::string token;
};
struct FoundPlayer {
  std::optional<PlayerRecord> player;
  std::vector<GameRecord> unfinished;
  std::optional<GameRecord> latest_finished;
};

// Listed games and the viewer's own, newest first.
struct ListQuery {
  PlayerId viewer = 0;
  std::optional<Status> status;
  std::optional<PlayerId> player;
  std::optional<std::int64_t> before_entry;
  std::size_t most = 0;
};
struct FoundList {
  std::vector<GameSummary> games;
};

using Query = std::variant<GameQuery, PlayerQuery, ListQuery>;

struct LoadFailed {};
using Found = std::variant<LoadFailed, FoundGame, FoundPlayer, FoundList>;

// What the referee starts from. The store has already paused every game that was in play.
struct Restored {
  std::uint64_t id_key = 0;
  std::int64_t next_serial = 0;
  PlayerId next_player = 1;
  // Unfinished games that end if nobody returns: waiting, practice, or without a move.
  std::vector<GameRecord> perishable;
};

}  // namespace battisi::referee
