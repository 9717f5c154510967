// What a read costs, in steps of SQLite's virtual machine, which no other load on the box changes.
#include <doctest/doctest.h>
#include <sqlite3.h>

#include "server/store/live/store.hpp"
#include "server/store/query/game_scan.hpp"
#include "tests/store/records.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {
namespace {

using namespace records;

// It counts for each connection that is opened while it lives.
class StepCounter {
 public:
  StepCounter() { sqlite3_auto_extension(reinterpret_cast<void (*)()>(attach)); }
  StepCounter(const StepCounter&) = delete;
  StepCounter& operator=(const StepCounter&) = delete;
  ~StepCounter() { sqlite3_cancel_auto_extension(reinterpret_cast<void (*)()>(attach)); }

  static std::int64_t steps_of(const auto& work) {
    steps() = 0;
    work();
    return steps();
  }

 private:
  static std::int64_t& steps() {
    static std::int64_t count = 0;
    return count;
  }
  static int count_one(void* /*unused*/) {
    ++steps();
    return 0;
  }
  static int attach(sqlite3* connection, char** /*error*/, const sqlite3_api_routines* /*api*/) {
    sqlite3_progress_handler(connection, 1, count_one, nullptr);
    return SQLITE_OK;
  }
};

TEST_CASE("a list by player does not go through the caller's hidden games") {
  const auto cost_with = [](int hidden_games) {
    const ScratchFolder folder;
    store::Store store{folder.path};
    Save save;
    for (int serial = 0; serial < hidden_games; ++serial) {
      GameRecord record = game_between(serial, 1, 2, Status::finished);
      record.result = Result{Side::red, Reason::resigned};
      record.finished.emplace();
      record.listed = false;
      save.writes.emplace_back(std::move(record));
    }
    store.commit(std::array{save});
    const StepCounter counter;
    store::Loader loader = store.make_loader();
    return StepCounter::steps_of([&] {
      CHECK(std::get<FoundList>(loader.load(ListQuery{.viewer = 1, .player = 3, .most = 10}))
                .games.empty());
    });
  };
  CHECK(cost_with(2000) == cost_with(20));
}

TEST_CASE("a search by name stops after a bounded stretch, and says where to go on") {
  const ScratchFolder folder;
  store::Store store{folder.path};
  store.commit(std::array{Save{.writes = {game_between(0, 1, 2, Status::playing)}}});
  store::Database{folder.path / store::database_name, store::Access::write}.script(
      "UPDATE sqlite_sequence SET seq = 70000");
  GameRecord newer = game_between(1, 3, 4, Status::playing);
  newer.seats.red->name = "Mou";
  store.commit(std::array{Save{.writes = {newer}}});

  store::Loader loader = store.make_loader();
  ListQuery query{.most = 9, .name = NameSearch{"riya"}};
  const auto first = std::get<FoundList>(loader.load(query));
  CHECK(first.games.empty());
  REQUIRE(first.unsearched_before == 20002);
  query.before_entry = first.unsearched_before;
  const auto second = std::get<FoundList>(loader.load(query));
  CHECK(second.games.size() == 1);
  CHECK_FALSE(second.unsearched_before);
}

TEST_CASE("a scan of the archive reads the journal once") {
  const auto cost_with = [](int games_in_play) {
    const ScratchFolder folder;
    store::Store store{folder.path};
    Save save;
    for (int serial = 0; serial < games_in_play; ++serial) {
      const GameRecord record = game_between(serial, 1, 2, Status::playing);
      save.writes.emplace_back(record);
      save.writes.emplace_back(NewActions{record.id, 0, {{Action{State{}.legal_hops()[0]}, 0}}});
    }
    store.commit(std::array{save});
    const StepCounter counter;
    store::Database reader{folder.path / store::database_name, store::Access::read};
    std::int64_t actions = 0;
    const std::int64_t steps = StepCounter::steps_of([&] {
      store::scan_games(reader, {.visit = [&](const GameSummary& game) {
                          actions += std::ssize(game.record.actions);
                          return true;
                        }});
    });
    CHECK(actions == games_in_play);
    return steps;
  };
  CHECK(cost_with(400) < 11 * cost_with(40));
}

}  // namespace
}  // namespace battisi::test
