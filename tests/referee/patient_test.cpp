// Games for phones, which sleep.
#include "tests/referee/rig.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using protocol::Status;

constexpr std::string_view patient = R"("patient":true)";
constexpr std::string_view patient_and_timed =
    R"("patient":true,"clock":{"base_ms":1800000,"increment_ms":0})";

TEST_CASE("a phone that sleeps on the opponent's turn has five windows of its own") {
  std::string_view terms;
  SUBCASE("timed") { terms = patient_and_timed; }
  SUBCASE("untimed") { terms = patient; }
  Rig rig{terms};
  both_move(rig);
  rig.drop(rig.blue);
  rig.wait(5min);
  CHECK(rig.ask(rig.red, "claim") == "not_allowed");
  CHECK_FALSE(rig.seen[rig.red].players.blue->reconnect);
  REQUIRE(rig.move(rig.red, 17, 22) == "ok");
  CHECK(rig.seen[rig.red].claim == 5min);
  rig.wait(5min - 1ms);
  CHECK(rig.ask(rig.red, "claim") == "not_allowed");
  rig.wait(1ms);
  CHECK(rig.ask(rig.red, "claim") == "ok");
  CHECK(rig.seen[rig.red].result == Result{Side::red, Reason::abandoned});
}

TEST_CASE("unclaimed, a patient game goes on until the flag") {
  Rig rig{patient_and_timed};
  both_move(rig);
  rig.drop(rig.red);
  rig.wait(29min);
  const ConnectionId back = rig.come_back(rig.red);
  CHECK(rig.seen[back].clock->left.red == 1min);
  CHECK_FALSE(rig.seen[rig.blue].claim);
  rig.drop(back);
  rig.wait(1min);
  CHECK(rig.seen[rig.blue].result == Result{Side::blue, Reason::timeout});
}

TEST_CASE("an untimed patient game pauses for someone who has not moved yet") {
  Rig rig{patient};
  rig.drop(rig.red);
  rig.wait(10min);
  CHECK(rig.seen[rig.blue].pause == protocol::Pause::absence);
  CHECK(rig.seen[rig.come_back(rig.red)].status == Status::playing);
}

TEST_CASE("in a patient game, whoever comes back can move though the other has gone") {
  Rig rig{patient};
  both_move(rig);
  rig.drop(rig.red);
  rig.wait(2min);
  rig.drop(rig.blue);
  rig.wait(24h);
  const ConnectionId back = rig.come_back(rig.red);
  CHECK_FALSE(rig.seen[back].claim);
  CHECK(rig.move(back, 17, 22) == "ok");
  CHECK(rig.seen[back].claim == 5min);
}

TEST_CASE("a game against the Guru or oneself waits half an hour for its first move") {
  for (const char* terms : {R"("level":"easy")", R"("opponent":"self")",
                            R"("level":"easy","clock":{"base_ms":120000})"}) {
    CAPTURE(terms);
    Rig rig{terms};
    rig.drop(rig.red);
    rig.wait(30min - 1ms);
    const ConnectionId back = rig.come_back(rig.red);
    CHECK(rig.seen[back].status == Status::playing);
    rig.drop(back);
    rig.wait(30min);
    CHECK(rig.store.games.empty());
  }
}

TEST_CASE("a patient table waits half an hour for its host, and cannot be joined meanwhile") {
  for (const bool by_restart : {false, true}) {
    Rig rig;
    const ConnectionId host = rig.newcomer();
    REQUIRE(rig.ask(host, "create", patient) == "ok");
    rig.game = rig.seen[host].game;
    by_restart ? rig.restart() : rig.drop(host);
    const ConnectionId guest = rig.newcomer();
    REQUIRE(rig.ask(guest, "watch") == "ok");
    CHECK(rig.seen[guest].players.red->reconnect == 30min);
    rig.wait(30min - 1ms);
    CHECK(rig.ask(guest, "join") == "not_allowed");
    CHECK(rig.errors[guest].cause == "host_absent");
    rig.wait(1ms);
    CHECK(rig.seen[guest].result == Result{std::nullopt, Reason::aborted});
  }
}

TEST_CASE("the lobby hears of a patient table's host, and a rematch is patient too") {
  Rig rig{patient};
  REQUIRE(rig.ask(rig.blue, "list", R"("follow":true)") == "ok");
  const ConnectionId host = rig.newcomer();
  REQUIRE(rig.ask(host, "create", patient) == "ok");
  rig.lobbies.clear();
  rig.drop(host);
  CHECK(rig.lobbies[rig.blue].contains(rig.seen[host].game));

  both_move(rig);
  rig.ask(rig.red, "resign");
  rig.ask(rig.red, "offer", R"("kind":"rematch")");
  rig.ask(rig.blue, "offer", R"("kind":"rematch")");
  CHECK(rig.seen[rig.red].game != rig.game);
  CHECK(rig.seen[rig.red].patient == true);
}

}  // namespace
}  // namespace battisi::test
