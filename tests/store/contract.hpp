// What server/records/storage.hpp promises is held against SQLite and against the simulation's
// store alike: a referee that is proven on one must be safe on the other.
#pragma once

#include <set>

#include "server/store/live/store.hpp"
#include "tests/store/records.hpp"
#include "tests/support/memory_store.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test::contract {

using namespace records;

class OnDisk {
 public:
  explicit OnDisk(PlayerId guests = 10000) : limits_{.guests = guests} { restart(); }

  void commit(std::vector<Write> writes) {
    store_->commit(std::array{Save{.writes = std::move(writes)}});
  }
  Found load(const Query& query) { return store_->make_loader().load(query); }
  Restored restart() {
    store_.reset();
    return store_.emplace(folder_.path, limits_).restored();
  }

 private:
  ScratchFolder folder_;
  store::StoreLimits limits_;
  std::optional<store::Store> store_;
};

class InMemory {
 public:
  explicit InMemory(PlayerId guests = 10000) : store_(guests) {}

  void commit(std::vector<Write> writes) { store_.commit({.writes = std::move(writes)}); }
  Found load(const Query& query) { return store_.load(query); }
  Restored restart() { return store_.restart(); }

 private:
  MemoryStore store_;
};

template <class Asked>
typename Asked::Answer answer(auto& store, const Asked& query) {
  const Found found = store.load(query);
  return std::get<typename Asked::Answer>(found);
}

std::optional<GameRecord> find_in(auto& store, const GameId& id) {
  return answer(store, GameQuery{id}).record;
}

FoundPlayer player_in(auto& store, const std::string& token) {
  return answer(store, PlayerQuery{token});
}

inline std::set<GameId> ids_of(const std::vector<GameRecord>& games) {
  std::set<GameId> ids;
  for (const GameRecord& game : games) ids.insert(game.id);
  return ids;
}

inline GameRecord ended_by(GameRecord game, Reason reason) {
  game.status = Status::finished;
  game.result = Result{std::nullopt, reason};
  game.finished.emplace();
  return game;
}

}  // namespace battisi::test::contract
