// The referee when the disk, the Guru or a stranger misbehaves.
#include <set>

#include "server/referee/sessions/pin_guard.hpp"
#include "tests/referee/rig.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using protocol::ErrorCode;
using protocol::Pause;

constexpr std::string_view chain_position =
    R"("position":"_...__..._r.........rb.b..........._...__.b._ r 7")";

TEST_CASE("nobody hears of a move before it is saved, and nobody is charged for the wait") {
  Rig rig{R"("clock":{"base_ms":10000})"};
  rig.wait(1s);
  rig.disk_stalled = true;
  CHECK(rig.move(rig.red, 17, 22).empty());
  rig.wait(1min);
  CHECK(rig.seen[rig.blue].seq == 0);
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK(rig.replies[rig.red] == "ok");
  CHECK(rig.seen[rig.blue].clock->left == BySide<records::Millis>{9s, 10s});
}

TEST_CASE(
    "a hello within the window counts however long the disk takes, and a later one does not") {
  for (const bool in_time : {true, false}) {
    Rig rig{R"("clock":{"base_ms":600000})"};
    rig.move(rig.red, 17, 22);
    rig.drop(rig.red);
    rig.disk_stalled = true;
    rig.wait(in_time ? 59999ms : 60001ms);
    rig.come_back(rig.red);
    rig.wait(5s);
    rig.disk_stalled = false;
    rig.run_effects();
    rig.wait(1s);
    CHECK(rig.seen[rig.blue].result.has_value() == !in_time);
  }
}

TEST_CASE("a stranger's hello puts a forfeit off only until it is answered") {
  Rig rig{R"("clock":{"base_ms":600000})"};
  rig.move(rig.red, 17, 22);
  rig.drop(rig.red);
  rig.disk_stalled = true;
  rig.ask(rig.connect(), "hello", R"("token":"unknown")");
  rig.wait(61s);
  rig.disk_stalled = false;
  rig.run_effects();
  rig.wait(100ms);
  CHECK(rig.seen[rig.blue].result == Result{Side::blue, Reason::abandoned});
}

TEST_CASE("a failed save changes nothing, and stops every clock until the disk works") {
  Rig rig{R"("clock":{"base_ms":10000})"};
  const ConnectionId bystander = rig.newcomer();
  rig.ask(bystander, "create", R"("opponent":"self","clock":{"base_ms":10000})");
  rig.wait(1s);
  rig.disk_works = false;
  CHECK(rig.move(rig.red, 17, 22) == "storage_unavailable");
  rig.wait(1h);
  for (const ConnectionId each : {rig.red, rig.blue, bystander}) {
    CHECK((rig.seen[each].pause == Pause::storage && rig.seen[each].ply == 0));
  }
  rig.disk_works = true;
  rig.wait(1s);
  CHECK(rig.seen[bystander].clock->left.red == 9s);
  CHECK(rig.seen[rig.red].seq == 1);
  CHECK(rig.move(rig.red, 17, 22) == "ok");
}

TEST_CASE(
    "a takeback restores board, chain, quiet and clocks, and a move from before it is stale") {
  Rig rig{std::string{chain_position} + R"(,"clock":{"base_ms":10000,"increment_ms":500})"};
  const protocol::GameState before = rig.seen[rig.red];
  rig.wait(3s);
  rig.move(rig.red, 20, 22);
  rig.ask(rig.red, "offer", R"("kind":"takeback")");
  rig.wait(1s);
  rig.ask(rig.blue, "accept", R"("kind":"takeback")");
  const protocol::GameState& after = rig.seen[rig.red];
  CHECK((after.position == before.position && after.position.quiet == 7 && !after.chain));
  CHECK(after.clock->left == before.clock->left);
  CHECK(rig.ask(rig.red, "move", R"("seq":1,"from":22,"to":24)") == "stale_seq");
  CHECK(rig.ask(rig.red, "move", R"("seq":0,"from":20,"to":22)") == "stale_seq");
}

TEST_CASE("the Guru's answer is dropped after a resignation, a takeback or a pause") {
  for (const std::string_view kind : {"", R"("kind":"takeback")", R"("kind":"pause")"}) {
    Rig rig{R"("level":"easy","pace_ms":0)"};
    rig.move(rig.red, 17, 22);
    REQUIRE(rig.ask(rig.red, kind.empty() ? "resign" : "offer", kind) == "ok");
    const int ply = rig.seen[rig.red].ply;
    rig.answer_search(path("c6xc4"));
    rig.wait(1s);
    CHECK(rig.seen[rig.red].ply == ply);
    CHECK(rig.failures_logged.empty());
  }
}

TEST_CASE("the Guru waits 450 ms before each hop, and its clock does not") {
  Rig rig{std::string{chain_position} +
          R"(,"level":"easy","side":"blue","clock":{"base_ms":1000})"};
  CHECK(rig.searches.back().time_left == 1s);
  rig.wait(30ms);
  rig.answer_search(path("a5xc5xe5"));
  for (const auto& [time, ply] : {std::pair{419ms, 0}, {1ms, 1}, {449ms, 1}, {1ms, 2}}) {
    rig.wait(time);
    CHECK(rig.seen[rig.red].ply == ply);
  }
  CHECK(rig.seen[rig.red].clock->left.red == 970ms);
}

TEST_CASE("a failure inside one game aborts it with a log line, and the others go on") {
  for (const Path& answer : {path("c4-c6"), Path{}}) {
    Rig rig;
    const ConnectionId unlucky = rig.newcomer();
    rig.ask(unlucky, "create", R"("level":"easy","side":"blue")");
    rig.answer_search(answer);
    rig.wait(1s);
    CHECK(rig.seen[unlucky].result->reason == Reason::aborted);
    CHECK(rig.failures_logged.size() == 1);
    CHECK(rig.move(rig.red, 17, 22) == "ok");
  }
}

TEST_CASE("a damaged game keeps nobody out") {
  Rig rig;
  rig.move(rig.red, 17, 22);
  rig.store.games.at(rig.game).actions[0].action = hop("c4-c6");
  rig.restart();
  const ConnectionId back = rig.come_back(rig.red);
  CHECK(rig.replies[back] == "ok");
  CHECK(rig.ask(back, "sync") == "internal");
  CHECK(rig.store.games.at(rig.game).result->reason == Reason::aborted);
}

TEST_CASE("a record that contradicts itself ends its game, and never the referee") {
  using records::GameRecord;
  const std::vector<std::function<void(GameRecord&)>> damages{
      [](GameRecord& game) { game.status = records::Status::waiting; },
      [](GameRecord& game) { game.status = records::Status::finished; },
      [](GameRecord& game) { game.pause = records::PauseKind::storage; },
      [](GameRecord& game) { game.pause.reset(); },
      [](GameRecord& game) { game.result = Result{Side::red, Reason::resigned}; },
      [](GameRecord& game) { game.seats.blue.reset(); },
      [](GameRecord& game) { game.seats.blue->player.reset(); },
      [](GameRecord& game) { game.rules.capture_target = 1; }};
  for (std::size_t index = 0; index < damages.size(); ++index) {
    CAPTURE(index);
    Rig rig;
    rig.move(rig.red, 17, 22);
    rig.move(rig.blue, 27, 17);
    rig.restart();
    damages[index](rig.store.games.at(rig.game));
    const ConnectionId back = rig.come_back(rig.red);
    CHECK(rig.replies[back] == "ok");
    rig.ask(back, "resign");
    CHECK_FALSE(rig.failures_logged.empty());
    CHECK_FALSE(records::contradiction_in(rig.store.games.at(rig.game)));
    CHECK(rig.store.games.at(rig.game).result);
  }
}

TEST_CASE("an address is locked for 5 minutes, doubling each time") {
  referee::PinGuard guard{"0427"};
  referee::Instant now;
  for (const auto lock : {5min, 10min, 20min}) {
    for (int left = 4; left > 0; --left) CHECK(guard.check("a", "1111", now)->tries_left == left);
    CHECK(guard.check("a", "1111", now)->retry == lock);
    CHECK(guard.check("a", "0427", now + lock - 1ms)->code == ErrorCode::locked);
    CHECK_FALSE(guard.check("b", "0427", now));
    now += lock;
  }
  CHECK_FALSE(guard.check("a", "0427", now));
}

TEST_CASE("50 wrong tries within an hour lock out all newcomers for 15 minutes") {
  for (const auto gap : {73s, 74s}) {
    referee::PinGuard guard{"0427"};
    referee::Instant now;
    for (int tries = 0; tries < 50; ++tries) guard.check(std::to_string(tries), "1111", now += gap);
    CHECK(guard.check("new", "0427", now + 15min - 1ms).has_value() == (49 * gap < 1h));
    CHECK_FALSE(guard.check("new", "0427", now + 15min));
  }
}

TEST_CASE("game ids do not collide, and depend on the key") {
  std::set<std::string> ids;
  for (std::int64_t serial = 0; serial < 20000; ++serial) {
    ids.insert(records::game_id_for(serial, 7));
    ids.insert(records::game_id_for(records::first_import_serial + serial, 7));
  }
  CHECK(ids.size() == 40000);
  CHECK(records::parse_game_id(*ids.rbegin()) == *ids.rbegin());
  CHECK(records::game_id_for(0, 7) != records::game_id_for(0, 8));
  CHECK_FALSE(records::parse_game_id("K7QM20"));
}

}  // namespace
}  // namespace battisi::test
