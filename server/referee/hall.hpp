// The games in memory, and the ways to find them: by id, player, free seat and deadline.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "server/referee/match.hpp"

namespace battisi::referee {

struct PendingSave {
  std::variant<NewActions, GameRecord> change;
  std::optional<ConnectionId> sender;
};

// A match, and what is waiting on it.
struct Table {
  Match match;
  bool stored = true;     // False until a new game's first commit; till then nobody knows of it.
  bool rejected = false;  // The store would not take its latest save, so it stands still.
  std::optional<PendingSave> saving;
  std::vector<ConnectionId> queue;  // Their requests wait for the save.
  std::optional<Instant> deadline;

  const GameId& id() const { return match.record().id; }
};

class Hall {
 public:
  static constexpr std::size_t max_dropped_games = 256;

  Table* find(const GameId& id);
  Table& add(Match match);
  void remove(Table& table);
  // Call after a table's seats or status changed.
  void reindex(Table& table);

  std::vector<Table*> tables_of(PlayerId player);
  std::vector<Table*> all();
  // Games with a free seat, oldest first.
  const std::map<std::int64_t, Table*>& waiting() const { return waiting_; }
  std::size_t size() const { return tables_.size(); }

  void schedule(Table& table, std::optional<Instant> deadline);
  std::optional<Instant> next_deadline() const;
  // Takes the table whose deadline passed first.
  Table* take_due(Instant now);

  // The latest games that ended without being archived, so that their players can still learn how.
  const std::deque<GameRecord>& dropped() const { return dropped_; }
  void remember_dropped(const GameRecord& record);

 private:
  std::unordered_map<GameId, Table> tables_;
  std::set<std::pair<PlayerId, GameId>> by_player_;
  std::map<std::int64_t, Table*> waiting_;
  std::set<std::pair<Instant, GameId>> deadlines_;
  std::deque<GameRecord> dropped_;
};

}  // namespace battisi::referee
