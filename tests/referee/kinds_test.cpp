// Strict games, limits on turns, fixed nodes and rulings.
#include "tests/referee/rig.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using protocol::RulingKind;

constexpr std::string_view strict_terms = R"("strict":true,"clock":{"base_ms":600000})";

std::string cause_of(Rig& rig, ConnectionId from, std::string_view type,
                     std::string_view fields = "") {
  rig.ask(from, type, fields);
  return rig.outcome_for(from);
}

TEST_CASE("a strict game needs a clock, and has no way out but a result") {
  Rig rig{strict_terms};
  CHECK(cause_of(rig, rig.newcomer(), "create", R"("strict":true)") == "strict_needs_clock");
  for (const char* type : {"abort", "claim", "hint"})
    CHECK(cause_of(rig, rig.red, type) == "strict_game");
  both_move(rig);
  for (const char* kind : {R"("kind":"takeback")", R"("kind":"pause")"})
    CHECK(cause_of(rig, rig.red, "offer", kind) == "strict_game");
  REQUIRE(rig.ask(rig.red, "offer", R"("kind":"draw")") == "ok");
  REQUIRE(rig.ask(rig.blue, "accept", R"("kind":"draw")") == "ok");
  rig.ask(rig.red, "offer", R"("kind":"rematch")");
  rig.ask(rig.blue, "accept", R"("kind":"rematch")");
  CHECK((rig.seen[rig.red].game != rig.game && rig.seen[rig.red].kind.strict));
}

TEST_CASE("in a strict game, absence costs only clock time") {
  Rig rig{strict_terms};
  both_move(rig);
  rig.drop(rig.red);
  rig.wait(599s);
  CHECK((rig.seen[rig.blue].status == records::Status::playing && !rig.seen[rig.blue].claim));
  rig.wait(1s);
  CHECK(rig.seen[rig.blue].result == Result{Side::blue, Reason::timeout});
  CHECK_FALSE(rig.seen[rig.blue].kind.ruling);
}

TEST_CASE("whoever does not come to a strict game loses it, and it is archived") {
  Rig rig{strict_terms};
  Result wanted{Side::blue, Reason::abandoned};
  SUBCASE("red sits there") {}
  SUBCASE("neither comes") {
    rig.drop(rig.blue);
    wanted = {std::nullopt, Reason::aborted};
  }
  SUBCASE("red moves and leaves") {
    rig.wait(100s);
    REQUIRE(rig.move(rig.red, 19, 24) == "ok");
    rig.drop(rig.red);
    wanted.winner = Side::red;
  }
  rig.wait(119s);
  CHECK_FALSE(rig.store.games.at(rig.game).result);
  rig.wait(1s);
  CHECK(rig.store.games.at(rig.game).result == wanted);
  CHECK(rig.store.games.at(rig.game).ruling == RulingKind::no_show);
}

TEST_CASE("a clock that is shorter than no_show_ms makes a no-show too") {
  Rig rig{R"("strict":true,"clock":{"base_ms":5000})"};
  rig.wait(5s);
  CHECK(rig.seen[rig.blue].result == Result{Side::blue, Reason::abandoned});
}

TEST_CASE("after a restart a strict game goes on five minutes after the first is back") {
  Rig rig{strict_terms};
  SUBCASE("with moves") { both_move(rig); }
  SUBCASE("without") {}
  rig.restart();
  rig.wait(3h);
  const ConnectionId first = rig.come_back(rig.blue);
  CHECK(rig.seen[first].players.red->reconnect == 5min);
  CHECK_FALSE(rig.seen[first].abort);
  rig.wait(4min);
  rig.drop(first);
  const ConnectionId again = rig.come_back(rig.blue);
  rig.wait(59s);
  CHECK(rig.seen[again].pause == protocol::Pause::restart);
  rig.wait(1s);
  CHECK(rig.seen[again].status == records::Status::playing);
}

TEST_CASE("the Guru is not for someone who sits in a strict game") {
  Rig rig{R"("level":"easy")"};
  const protocol::GameId against_guru = rig.game;
  REQUIRE(rig.ask(rig.red, "create", strict_terms) == "ok");
  const protocol::GameId strict = rig.seen[rig.red].game;
  REQUIRE(rig.ask(rig.red, "create") == "ok");
  const protocol::GameId open = rig.seen[rig.red].game;
  rig.game = strict;
  REQUIRE(rig.ask(rig.blue, "join") == "ok");
  CHECK(cause_of(rig, rig.red, "create", R"("level":"easy")") == "in_strict_game");
  rig.game = open;
  CHECK(cause_of(rig, rig.red, "seat_guru") == "in_strict_game");
  rig.game = against_guru;
  CHECK(cause_of(rig, rig.red, "hint") == "in_strict_game");
  rig.ask(rig.red, "resign");
  CHECK(cause_of(rig, rig.red, "offer", R"("kind":"rematch")") == "in_strict_game");
  rig.game = strict;
  rig.ask(rig.blue, "resign");
  CHECK(rig.ask(rig.red, "create", R"("level":"easy")") == "ok");
}

TEST_CASE("turn_ms holds for the first turn, and for all the hops of one") {
  Rig first{R"("turn_ms":2000)"};
  first.wait(2s);
  CHECK(first.store.games.at(first.game).result == Result{Side::blue, Reason::timeout});

  Rig rig{R"("turn_ms":2000,"position":"_...__..._r.........rb.b..........._...__.b._ r 0")"};
  rig.wait(1500ms);
  REQUIRE(rig.move(rig.red, 20, 22) == "ok");
  CHECK(rig.seen[rig.red].turn_left == 500ms);
  rig.wait(499ms);
  SUBCASE("too late") {
    rig.wait(1ms);
    CHECK(rig.seen[rig.red].result == Result{Side::blue, Reason::timeout});
  }
  SUBCASE("read in time") {
    rig.read(rig.red, "move", R"("seq":1,"from":22,"to":24)");
    rig.wait(5s);
    REQUIRE(rig.move(rig.red, 22, 24) == "ok");
    CHECK(rig.seen[rig.red].turn_left == 2s);
  }
}

TEST_CASE("a quick join passes over strict and turn_ms tables") {
  Rig rig;
  rig.settings.default_clock = {10min};
  rig.restart();
  const ConnectionId host = rig.newcomer();
  REQUIRE(rig.ask(host, "create", R"("strict":true)") == "ok");
  REQUIRE(rig.ask(host, "create", R"("turn_ms":5000)") == "ok");
  const ConnectionId guest = rig.newcomer();
  rig.referee->request(rig.now, guest, {protocol::request::Join{}});
  rig.run_effects();
  CHECK(rig.seen.at(guest).status == records::Status::waiting);
}

TEST_CASE("nodes belong to the Guru's seat, and turn_ms bounds its time") {
  Rig rig{R"("level":"easy","side":"blue","nodes":700,"turn_ms":1000)"};
  CHECK((rig.searches.back().nodes == 700U && rig.searches.back().time_limit == 500ms));
  CHECK((rig.seen[rig.red].players.red->nodes == 700U && !rig.seen[rig.red].players.blue->nodes));
  CHECK(cause_of(rig, rig.red, "resign", R"("ruling":"organiser")") == "bad_field");
  REQUIRE(rig.ask(rig.red, "resign", R"("ruling":"engine_failed")") == "ok");
  CHECK(rig.seen[rig.red].kind.ruling == RulingKind::engine_failed);
  REQUIRE(rig.ask(rig.red, "offer", R"("kind":"rematch")") == "ok");
  CHECK(rig.seen[rig.red].players.blue->nodes == 700U);
}

}  // namespace
}  // namespace battisi::test
