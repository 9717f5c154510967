// What only the SQLite store has: its journal and its migrations.
#include "server/store/live/store.hpp"

#include <doctest/doctest.h>

#include "server/store/schema.hpp"
#include "server/store/tables/game_rows.hpp"
#include "tests/store/records.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {
namespace {

using namespace records;
using store::Store;

void commit(Store& store, std::vector<Write> writes) {
  store.commit(std::array{Save{.writes = std::move(writes)}});
}

std::optional<GameRecord> stored(Store& store, const GameId& id) {
  return std::get<FoundGame>(store.make_loader().load(GameQuery{id})).record;
}

TEST_CASE("a fold of many games takes several commits, and every game is whole after each") {
  const ScratchFolder folder;
  std::vector<GameRecord> games;
  games.reserve(3 * store::Folding::games_at_once);
  for (std::size_t serial = 0; serial < 3 * store::Folding::games_at_once; ++serial)
    games.push_back(game_between(static_cast<std::int64_t>(serial), 1, 2, Status::playing));
  Store store{folder.path, {.journal_rows = std::ssize(games)}};
  commit(store, {games.begin(), games.end()});
  Random random{1};
  const auto hop = [&](GameRecord& game) {
    game.actions.push_back({random_action(replay(game).state(), random)});
    return NewActions{game.id, game.seq++, {game.actions.back()}};
  };
  std::vector<Write> first_hops;
  first_hops.reserve(games.size());
  for (GameRecord& game : games) first_hops.emplace_back(hop(game));
  commit(store, first_hops);
  commit(store, {hop(games[0])});
  CHECK(store.database().integer("SELECT count(*) FROM journal") == 1);

  for (std::size_t index = 0; index + 2 < games.size(); index += 4) {
    commit(store, {hop(games[index]), hop(games[index + 1]), hop(games[index + 2]),
                   hop(games[index + 3])});
  }
  int commits = 0;
  for (; store.database().integer("SELECT count(*) FROM journal") > 1 && commits < 9; ++commits) {
    commit(store, {hop(random.pick(games))});
    const store::Journal journal{store.database()};
    for (const GameRecord& game : games) {
      GameRecord read = *store::find_game(store.database(), game.id);
      REQUIRE((journal.bring_up_to_date(read) && read == game));
    }
  }
  CHECK(commits == 3);
}

TEST_CASE("the journal gives back every hop, whenever it was folded and despite takebacks") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const ScratchFolder folder;
    std::optional<Store> store{std::in_place, folder.path,
                               store::StoreLimits{.journal_rows = random.between(1, 60)}};
    std::array games{game_between(0, 1, 2, Status::playing),
                     game_between(1, 3, 4, Status::playing)};
    commit(*store, {games[0], games[1]});
    for (int step = 0; step < 50; ++step) {
      GameRecord& record = random.pick(games);
      if (!record.actions.empty() && random.one_in(8)) {
        record.actions.pop_back();
        ++record.seq;
        commit(*store, {record});
      } else {
        record.actions.push_back({random_action(replay(record).state(), random),
                                  static_cast<std::uint32_t>(random.between(0, 1) * 70000)});
        commit(*store, {NewActions{record.id, record.seq++, {record.actions.back()}}});
      }
    }
    store::Database reader{folder.path / store::database_name, store::Access::read};
    GameRecord live = *store::find_game(reader, games[0].id);
    CHECK(store::Journal{reader}.bring_up_to_date(live));
    CHECK(live == games[0]);

    store.reset();
    store.emplace(folder.path);
    for (GameRecord& record : games) {
      record.status = Status::paused;
      record.pause = PauseKind::restart;
      CHECK(stored(*store, record.id) == record);
    }
  }
}

TEST_CASE("a save that was made before a rename does not undo it") {
  const ScratchFolder folder;
  Store store{folder.path};
  const GameRecord in_flight = game_between(0, 1, 2, Status::playing);
  commit(store, {PlayerRecord{1, "Riya", "token"}, in_flight});
  commit(store, {records::PlayerChange{1, "Riya Sen"}});
  commit(store, {in_flight});
  CHECK(stored(store, in_flight.id)->seats.red->name == "Riya Sen");
}

TEST_CASE("each migration is one transaction, so a failed one leaves the version before it") {
  const ScratchFolder folder;
  store::Database database{folder.path / "any.db", store::Access::create};
  std::array<std::string_view, 3> steps{"CREATE TABLE a (x)", "INSERT INTO a VALUES (1)",
                                        "INSERT INTO a VALUES (2); NONSENSE"};
  CHECK_THROWS_AS(store::migrate(database, steps), store::StoreError);
  CHECK(database.integer("PRAGMA user_version") == 2);
  CHECK(database.integer("SELECT sum(x) FROM a") == 1);
  steps[2] = "INSERT INTO a VALUES (2)";
  store::migrate(database, steps);
  CHECK(database.integer("PRAGMA user_version") == 3);
  CHECK(database.integer("SELECT sum(x) FROM a") == 3);
}

}  // namespace
}  // namespace battisi::test
