// What one player or one address may do to the others.
#include "server/referee/sessions/address_shares.hpp"
#include "tests/referee/rig.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using protocol::Status;
using referee::AddressShares;

constexpr std::string_view classroom = "127.0.0.2";
constexpr std::string_view draw = R"("kind":"draw")";

std::string cause_for(Rig& rig, ConnectionId asker, std::string_view type,
                      std::string_view fields = "") {
  return rig.ask(asker, type, fields) == "ok" ? "ok" : rig.errors[asker].cause.value_or("none");
}

std::string cause_for_name(Rig& rig, const std::string& name) {
  return cause_for(rig, rig.connect(), "hello", R"("pin":"0427","name":")" + name + '"');
}

// Gives how many tables new players at `address` could open.
int open_tables(Rig& rig, std::string_view address, int players) {
  int opened = 0;
  for (int each = 0; each < players; ++each) {
    const ConnectionId host = rig.newcomer(std::string{address});
    for (int table = 0; table < 16; ++table) opened += rig.ask(host, "create") == "ok" ? 1 : 0;
  }
  return opened;
}

TEST_CASE("an address has a share of the games, and never more than half of them") {
  for (const auto& [max_games, share] : {std::pair{10000U, 1000}, std::pair{40U, 20}}) {
    Rig rig;
    rig.settings.max_games = max_games;
    rig.restart();
    CHECK(open_tables(rig, classroom, 70) == share);
    CHECK(rig.errors[rig.last_connection].cause == "address_games");
    CHECK(rig.errors[rig.last_connection].limit == share);
    CHECK(open_tables(rig, "127.0.0.3", 1) == 16);
  }
}

TEST_CASE("only the box itself has no share") {
  Rig rig;
  CHECK(open_tables(rig, "127.0.0.1", 70) == 1120);
  CHECK(open_tables(rig, "::1", 70) == 1120);
}

TEST_CASE("new players from one address are rationed, and those who return are not") {
  Rig rig;
  const ConnectionId first = rig.newcomer(std::string{classroom});
  for (int each = 1; each < AddressShares::new_players.burst; ++each)
    REQUIRE(rig.replies[rig.newcomer(std::string{classroom})] == "ok");
  const protocol::Error refused = rig.errors[rig.newcomer(std::string{classroom})];
  CHECK(refused.cause == "address_players");
  CHECK(refused.retry == 12s);
  CHECK(rig.ask(rig.connect(std::string{classroom}), "hello",
                R"("token":")" + rig.tokens[first] + '"') == "ok");
  rig.wait(12s);
  CHECK(rig.replies[rig.newcomer(std::string{classroom})] == "ok");
}

TEST_CASE("what one address adds to the archive is rationed") {
  Rig rig;
  const ConnectionId looper = rig.newcomer(std::string{classroom});
  const auto create_and_resign = [&](int tries) {
    int kept = 0;
    for (; kept < tries && rig.ask(looper, "create", R"("opponent":"self")") == "ok"; ++kept) {
      rig.game = rig.seen[looper].game;
      REQUIRE(rig.ask(looper, "resign") == "ok");
    }
    return kept;
  };
  CHECK(create_and_resign(2000) == 1000);
  CHECK(rig.errors[looper].cause == "address_new_games");
  rig.wait(60s);
  CHECK(create_and_resign(2000) == 30);
}

TEST_CASE("forty pupils behind one router play all evening, and meet no share") {
  Rig rig;
  for (int round = 0; round < 36; ++round) {
    for (int pupil = 0; pupil < 40; ++pupil) {
      // As in a private window, each reload is a new player.
      const ConnectionId connection = rig.newcomer(std::string{classroom});
      REQUIRE(rig.replies[connection] == "ok");
      for (int game = 0; game < 4; ++game)
        REQUIRE(rig.ask(connection, "create", R"("opponent":"self")") == "ok");
      rig.drop(connection);
    }
    rig.wait(10min);
  }
}

TEST_CASE("a move is timed from when it was read, whatever it then waits for") {
  Rig rig{R"("clock":{"base_ms":5000,"increment_ms":0})"};
  both_move(rig);
  rig.wait(1s);
  const std::string move = R"("seq":2,"from":17,"to":22)";
  rig.read(rig.red, "move", move);
  rig.wait(7s);
  CHECK(rig.ask(rig.red, "move", move) == "ok");
  CHECK(rig.seen[rig.blue].clock->left == BySide<records::Millis>{4s, 5s});
}

TEST_CASE("a waiting move that is illegal, or whose sender has gone, saves no flag") {
  for (const bool leaves : {false, true}) {
    Rig rig{R"("clock":{"base_ms":5000,"increment_ms":0})"};
    both_move(rig);
    const std::string move = leaves ? R"("seq":2,"from":17,"to":22)" : R"("seq":2,"from":0,"to":4)";
    rig.read(rig.red, "move", move);
    rig.wait(7s);
    leaves ? rig.drop(rig.red) : static_cast<void>(rig.ask(rig.red, "move", move));
    rig.wait(0s);
    CHECK(rig.seen[rig.blue].result == Result{Side::blue, Reason::timeout});
  }
}

TEST_CASE("whoever is left alone in a paused game may abort it after ten windows") {
  for (const bool by_restart : {false, true}) {
    CAPTURE(by_restart);
    Rig rig;
    both_move(rig);
    ConnectionId stayer = rig.red;
    if (by_restart) {
      rig.restart();
      stayer = rig.come_back(rig.red);
    } else {
      rig.ask(rig.red, "offer", R"("kind":"pause")");
      REQUIRE(rig.ask(rig.blue, "accept", R"("kind":"pause","seq":2)") == "ok");
      rig.drop(rig.blue);
    }
    CHECK(rig.seen[stayer].abort == 600s);
    rig.wait(600s - 1ms);
    CHECK(cause_for(rig, stayer, "abort") == "abort_too_early");
    rig.wait(1ms);
    CHECK(rig.ask(stayer, "abort") == "ok");
    CHECK(rig.store.games.at(rig.game).result == Result{std::nullopt, Reason::aborted});
  }
}

TEST_CASE("a game in play cannot be aborted, however long the opponent is away") {
  Rig rig;
  both_move(rig);
  rig.drop(rig.blue);
  rig.wait(1h);
  CHECK_FALSE(rig.seen[rig.red].abort);
  CHECK(cause_for(rig, rig.red, "abort") == "has_moved");
}

TEST_CASE("after three declined offers, that side waits for its next move") {
  Rig rig;
  both_move(rig);
  for (int each = 0; each < 3; ++each) {
    REQUIRE(rig.ask(rig.red, "offer", draw) == "ok");
    REQUIRE(rig.ask(rig.blue, "decline", std::string{draw} + R"(,"seq":2)") == "ok");
  }
  CHECK(cause_for(rig, rig.red, "offer", draw) == "offers_declined");
  CHECK(cause_for(rig, rig.red, "offer", R"("kind":"takeback")") == "offers_declined");
  CHECK_FALSE(rig.seen[rig.blue].offer);
  REQUIRE(rig.move(rig.red, 17, 22) == "ok");
  CHECK(rig.ask(rig.red, "offer", draw) == "ok");
}

TEST_CASE("no new name passes for the Guru, for nobody or for nothing") {
  Rig rig;
  for (const char* name : {"Guru (Easy)", "guru-easy", R"(Guru\u034f)", R"(\uff27uru)", "गुरु",
                           "(deleted)", "(free seat)"})
    CHECK_MESSAGE(cause_for_name(rig, name) == "name_reserved", name);
  for (const char* name : {R"(\u2800)", R"(\u115f)", R"(\uffa0)"})
    CHECK_MESSAGE(cause_for_name(rig, name) == "name_length", name);
  for (const char* name : {"Gurumurthy", "Guru Prasad", "गुरुदत्त", "রিয়া"})
    CHECK_MESSAGE(cause_for_name(rig, name) == "ok", name);
}

TEST_CASE("a returning token keeps a name that is no longer given") {
  Rig rig;
  const std::string token(32, 'a');
  rig.store.commit({.writes = {records::PlayerRecord{7, "Guru (Easy)", token}}});
  rig.restart();
  CHECK(rig.ask(rig.connect(), "hello", R"x("name":"Guru (Easy)","token":")x" + token + '"') ==
        "ok");
}

TEST_CASE("a refusal has its cause and its values, and the log has the move") {
  Rig rig;
  CHECK(rig.move(rig.red, 25, 20) == "illegal_move");
  CHECK(rig.errors[rig.red].cause == "enemy_bead");
  CHECK(rig.refusals_logged.back().find("25-20") != std::string::npos);
  CHECK(cause_for(rig, rig.red, "hint") == "hint_between_people");
  CHECK(cause_for(rig, rig.red, "resume") == "not_paused");
  CHECK(open_tables(rig, classroom, 1) == 16);
  CHECK(cause_for(rig, rig.last_connection, "create") == "player_games");
  CHECK(rig.errors[rig.last_connection].limit == 16);
}

}  // namespace
}  // namespace battisi::test
