// Which games and players a sweep removes.
#include "server/store/live/expiry.hpp"

#include <doctest/doctest.h>

#include "server/store/live/store.hpp"
#include "server/store/tables/game_rows.hpp"
#include "tests/store/records.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {
namespace {

using namespace records;
using std::chrono::days;

struct Swept {
  ScratchFolder folder;
  store::Store store{folder.path};
  std::int64_t serial = 0;

  void save(Write write) { store.commit(std::array{Save{.writes = {std::move(write)}}}); }

  GameId add(std::optional<WallTime> created, std::optional<WallTime> finished, bool imported,
             PlayerId player = 1) {
    GameRecord game = game_between(serial++, player, player, Status::finished);
    game.result = Result{Side::red, Reason::resigned};
    game.created = created.value_or(WallTime{});
    game.finished = finished;
    if (imported) game.origin = "";
    save(game);
    return game.id;
  }

  void sweep(bool synchronised) {
    store::Expiry expiry{{days{1000}, synchronised}, days{30}, 2};
    while (!expiry.done()) expiry.step(store.database());
  }
  bool has(const GameId& id) { return store::find_game(store.database(), id).has_value(); }
};

TEST_CASE("an imported game expires by its date, whether or not the box knows the time") {
  for (const bool synchronised : {false, true}) {
    Swept swept;
    const GameId undated = swept.add({}, {}, true);
    const GameId old = swept.add(WallTime{days{10}, true}, {}, true);
    const GameId recent = swept.add(WallTime{days{990}, true}, {}, true);
    const GameId ended_lately =
        swept.add(WallTime{days{10}, true}, WallTime{days{990}, true}, true);
    swept.sweep(synchronised);
    CHECK((swept.has(undated) && !swept.has(old) && swept.has(recent) && swept.has(ended_lately)));

    swept.add({}, WallTime{days{10}, synchronised}, false);
    swept.sweep(synchronised);
    CHECK((!swept.has(undated) && swept.has(recent)));
  }
}

TEST_CASE("old players go with their last game, and the newest stay") {
  Swept swept;
  for (PlayerId id = 1; id <= 600; ++id) {
    swept.add({}, WallTime{days{id == 300 ? 990 : 10}, true}, false, id);
    swept.save(PlayerRecord{id, "Riya", std::to_string(id)});
  }
  swept.sweep(true);
  store::Rows left = swept.store.database().query("SELECT group_concat(id) FROM players");
  left.next();
  CHECK(left.bytes() == "300,599,600");
}

}  // namespace
}  // namespace battisi::test
