// Work that belongs to no session: games that an organiser starts, and what goes with their ends.
#include "tests/referee/rig.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using protocol::admin::Pair;

constexpr std::string_view rated_terms = R"("rated":true,"clock":{"base_ms":600000})";

TEST_CASE("a described game reaches its players once it is saved, with what goes with it") {
  Rig rig;
  rig.disk_stalled = true;
  rig.operate(Pair{rig.ids[rig.blue], rig.ids[rig.red]});
  rig.do_loads();
  CHECK((rig.disk_queue.size() == 1 && rig.store.audit.empty() &&
         rig.seen[rig.red].game == rig.game));

  rig.disk_stalled = false;
  rig.run_effects();
  rig.game = rig.done().game.value();
  CHECK(rig.store.audit.at(0).game == rig.game);
  CHECK((rig.seen[rig.red].game == rig.game && rig.seen[rig.red].you == protocol::You::blue));
  CHECK(rig.move(rig.blue, 17, 22) == "ok");
}

TEST_CASE("a described game whose save fails never existed") {
  Rig rig;
  rig.disk_works = false;
  CHECK(rig.operate(Pair{rig.ids[rig.red], "guru:easy"}) == "storage_unavailable");
  CHECK(rig.referee->census().games == 1);
  rig.game = records::game_id_for(1, 1);
  CHECK(rig.ask(rig.red, "sync") == "no_such_game");
}

TEST_CASE("a description that cannot be played is refused") {
  Rig rig;
  rig.operate(Pair{"guru:easy", "guru:wise"});
  CHECK(rig.errors[rig.latest_operator].message == "level must be easy, not 'wise'");
  rig.ask(
      rig.red, "create",
      R"("rules":{"capture_target":1},"position":"_rrr__rrr_rrrrrrrrrr.....bbbbbbbbb._bbb__bbb_ r 0")");
  CHECK(rig.errors[rig.red].message == "position is already over under these rules");
}

TEST_CASE("two Gurus play with nobody there, and absent people lose nothing") {
  Rig rig;
  rig.drop(rig.red);
  rig.operate(Pair{"guru:easy", "guru:easy"});
  const records::GameId gurus = rig.done().game.value();
  rig.operate(Pair{rig.ids[rig.red], rig.ids[rig.blue]});
  const records::GameId absent = rig.done().game.value();
  for (const std::string_view turn : {"c4-c5", "c6xc4"}) {
    rig.answer_search(path(turn));
    rig.wait(1s);
  }
  CHECK(rig.store.games.at(gurus).actions.size() == 2);
  CHECK(rig.store.games.contains(absent));
  rig.wait(1min);
  CHECK_FALSE(rig.store.games.contains(absent));

  rig.restart();
  rig.run_effects();
  rig.answer_search(path("c3xc5"));
  rig.wait(1s);
  CHECK(rig.store.games.at(gurus).actions.size() == 3);
}

TEST_CASE("what an observer writes is committed with the result, or not at all") {
  Rig rig{rated_terms};
  both_move(rig);
  rig.disk_works = false;
  CHECK(rig.ask(rig.red, "resign") == "storage_unavailable");
  CHECK((rig.store.scores.ledger.empty() && rig.referee->census().games_finished == 0));

  rig.disk_works = true;
  rig.wait(1s);
  CHECK(rig.ask(rig.blue, "resign") == "ok");
  CHECK(rig.store.scores.ledger.at(0).red_score == protocol::Points{2});

  rig.ask(rig.red, "offer", R"("kind":"rematch")");
  CHECK(rig.ask(rig.blue, "accept", R"("kind":"rematch")") == "ok");
  CHECK(rig.referee->census().games_finished ==
        1);  // Saving the link to the rematch is no second end.
}

TEST_CASE("a damaged game ends once, though both its players load it") {
  Rig rig;
  rig.move(rig.red, 17, 22);
  rig.store.games.at(rig.game).actions[0].action = hop("c4-c6");
  rig.restart();
  rig.disk_stalled = true;
  rig.come_back(rig.red);
  rig.come_back(rig.blue);
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK(rig.referee->census().games_finished == 1);
  const auto found = rig.store.load(records::IdQuery{1});
  CHECK(std::get<records::FoundPlayer>(found).latest_finished.value().id == rig.game);
}

TEST_CASE("a game that was never archived still names its rematch") {
  Rig rig{R"("opponent":"self")"};
  rig.ask(rig.red, "abort");
  REQUIRE(rig.ask(rig.red, "offer", R"("kind":"rematch")") == "ok");
  const records::GameId rematch = rig.seen[rig.red].game;
  rig.ask(rig.red, "sync");
  CHECK((rig.seen[rig.red].game == rig.game && rig.seen[rig.red].rematch == rematch));
}

}  // namespace
}  // namespace battisi::test
