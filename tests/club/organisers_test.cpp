// What organisers may do, and what comes of it.
#include "battisi/engine/text.hpp"
#include "tests/referee/rig.hpp"
#include "tests/support/one_of_each.hpp"

namespace battisi::test::organisers {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

constexpr std::string_view ten_minutes = R"("clock":{"base_ms":600000})";

ConnectionId new_organiser(Rig& rig) {
  const ConnectionId connection = rig.newcomer();
  REQUIRE(rig.operate(admin::Grant{rig.ids[connection]}) == "ok");
  return connection;
}

ConnectionId hello_as(Rig& rig, const std::string& fields) {
  const ConnectionId connection = rig.connect();
  rig.ask(connection, "hello", fields);
  return connection;
}

TEST_CASE("every organiser's request is refused for everyone else") {
  Rig rig;
  const ConnectionId revoked = new_organiser(rig);
  REQUIRE(rig.operate(admin::Revoke{rig.ids[revoked]}) == "ok");
  const ConnectionId organiser = new_organiser(rig);
  const std::size_t entries = rig.store.audit.size();
  std::set<std::string_view> operators_own;
  for (const protocol::AnyAdminRequest& request : one_of_each<protocol::AnyAdminRequest>()) {
    CAPTURE(type_of(request));
    CHECK(rig.ask(rig.red, request) == "not_organiser");
    CHECK(rig.ask(revoked, request) == "not_organiser");
    CHECK(rig.ask(rig.connect(), request) == "hello_required");
  }
  CHECK(rig.store.audit.size() == entries);
  for (const protocol::AnyAdminRequest& request : one_of_each<protocol::AnyAdminRequest>()) {
    if (rig.ask(organiser, request) == "operator_only") operators_own.insert(type_of(request));
  }
  CHECK(operators_own == std::set{admin::Grant::type, admin::Revoke::type, admin::Key::type});
}

TEST_CASE("a request that waits behind its sender's revocation is refused") {
  Rig rig;
  const ConnectionId organiser = new_organiser(rig);
  rig.disk_stalled = true;
  rig.operate(admin::Revoke{rig.ids[organiser]});
  rig.ask(organiser, admin::Ban{rig.ids[rig.red]});
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK(rig.outcome_for(organiser) == "not_organiser");
}

TEST_CASE("only the operator acts on an organiser") {
  Rig rig;
  const ConnectionId one = new_organiser(rig);
  const std::string other = rig.ids[new_organiser(rig)];
  const std::string player = rig.ids[rig.red];
  for (const protocol::AnyAdminRequest& request : std::vector<protocol::AnyAdminRequest>{
           admin::Kick{other}, admin::Ban{other}, admin::Code{other}, admin::Rename{other, "Mou"},
           admin::Merge{other, player}, admin::Merge{player, other},
           admin::Merge{player, rig.ids[one]}})
    CHECK(rig.ask(one, request) == "is_organiser");
  CHECK(rig.operate(admin::Rename{other, "Mou"}) == "ok");
}

TEST_CASE("the key gives the role until it is voided, and the role voids a code") {
  Rig rig;
  REQUIRE(rig.operate(admin::Key{}) == "ok");
  const std::string old_key = *rig.done().key;
  REQUIRE(rig.operate(admin::Key{}) == "ok");
  const std::string key = *rig.done().key;
  REQUIRE(rig.operate(admin::Code{rig.ids[rig.red]}) == "ok");
  const std::string code = *rig.done().code;
  rig.restart();
  const ConnectionId red = rig.come_back(rig.red);
  CHECK(rig.ask(red, request::Organise{old_key}) == "wrong_key");
  CHECK(rig.ask(red, request::Organise{lower_case(key)}) == "ok");
  CHECK(rig.ask(red, admin::Log{}) == "ok");
  CHECK(rig.replies[hello_as(rig, R"("code":")" + code + '"')] == "bad_token");
  REQUIRE(rig.operate(admin::Revoke{rig.ids[red]}) == "ok");
  CHECK(rig.heard<Notice>(red).back().action == "revoke");
  CHECK(rig.ask(red, request::Organise{key}) == "wrong_key");
}

TEST_CASE("no token that was merged into a player gains the role with them") {
  Rig rig;
  const ConnectionId teacher = rig.newcomer();
  const ConnectionId second = rig.newcomer();
  REQUIRE(rig.operate(admin::Merge{rig.ids[second], rig.ids[teacher]}) == "ok");
  const ConnectionId here = rig.come_back(second);
  SUBCASE("a grant keeps their own") {
    REQUIRE(rig.operate(admin::Grant{'#' + rig.ids[teacher]}) == "ok");
    CHECK((!rig.referee->player_at(here) && rig.replies[rig.come_back(second)] == "bad_token"));
    CHECK(rig.replies[rig.come_back(teacher)] == "ok");
  }
  SUBCASE("the key keeps the one that it was entered with") {
    REQUIRE(rig.operate(admin::Key{}) == "ok");
    REQUIRE(rig.ask(here, request::Organise{*rig.done().key}) == "ok");
    CHECK(rig.replies[rig.come_back(teacher)] == "bad_token");
    CHECK(rig.ask(rig.come_back(second), admin::Log{}) == "ok");
  }
}

TEST_CASE("a merge hands over a paused game that was not in memory") {
  Rig rig;
  both_move(rig);
  rig.restart();
  const ConnectionId phone = rig.newcomer();
  REQUIRE(rig.operate(admin::Merge{rig.ids[rig.red], rig.ids[phone]}) == "ok");
  CHECK((rig.seen[phone].game == rig.game && rig.seen[phone].you == You::red));
}

TEST_CASE("after an organiser's pause, the limit on a turn or a first move starts afresh") {
  for (const char* limit : {R"("strict":true,"no_show_ms":9000)", R"("turn_ms":9000)"}) {
    Rig rig{std::string{ten_minutes} + ',' + limit};
    rig.wait(8s);
    REQUIRE(rig.operate(admin::Pause{rig.game}) == "ok");
    REQUIRE(rig.operate(admin::Resume{rig.game}) == "ok");
    CHECK(rig.seen[rig.red].clock->left.red == 592s);
    rig.wait(8s);
    CHECK_FALSE(rig.seen[rig.red].result);
    rig.wait(1s);
    CHECK(rig.seen[rig.red].result);
  }
}

TEST_CASE("a takeback leaves a second on a clock that an organiser took time from") {
  Rig rig{R"("clock":{"base_ms":5000,"increment_ms":30000})"};
  both_move(rig);
  REQUIRE(rig.operate(admin::Time{rig.game, Side::blue, -20}) == "ok");
  rig.ask(rig.blue, "offer", R"("kind":"takeback")");
  REQUIRE(rig.ask(rig.red, "accept", R"("kind":"takeback")") == "ok");
  CHECK((rig.seen[rig.red].clock->left.blue == 1s && !rig.seen[rig.red].result));
}

TEST_CASE("a kick closes tables and the connection, and leaves games in play") {
  Rig rig;
  both_move(rig);
  REQUIRE(rig.ask(rig.red, "create") == "ok");
  REQUIRE(rig.operate(admin::Kick{rig.ids[rig.red]}) == "ok");
  CHECK((rig.errors[rig.red].code == ErrorCode::replaced && rig.errors[rig.red].cause == "kicked"));
  CHECK((rig.store.games.size() == 1 && !rig.store.games.at(rig.game).result));
  CHECK(rig.replies[rig.come_back(rig.red)] == "ok");
}

TEST_CASE("a ban ends every game of the player, in one commit with it") {
  Rig rig;
  both_move(rig);
  REQUIRE(rig.ask(rig.blue, request::Challenge{rig.ids[rig.red]}) == "ok");
  SUBCASE("in memory") {}
  SUBCASE("paused on the disk") { rig.restart(); }
  rig.disk_works = false;
  CHECK(rig.operate(admin::Ban{rig.ids[rig.red]}) == "storage_unavailable");
  CHECK((rig.store.audit.empty() && rig.store.games.size() == 2));
  rig.disk_works = true;
  REQUIRE(rig.operate(admin::Ban{rig.ids[rig.red]}) == "ok");
  CHECK(rig.store.games.size() == 1);
  CHECK(rig.store.games.at(rig.game).result == records::Ending{Verdict::blue});
  CHECK(rig.store.games.at(rig.game).ruling == RulingKind::organiser);
  rig.restart();
  CHECK(rig.outcome_for(rig.come_back(rig.red)) == "banned");
  CHECK(rig.ask(rig.come_back(rig.blue), request::Challenge{rig.ids[rig.red]}) == "player_banned");
  CHECK(rig.operate(admin::Pair{rig.ids[rig.red], "guru:easy"}) == "player_banned");
  REQUIRE(rig.operate(admin::Unban{rig.ids[rig.red]}) == "ok");
  CHECK(rig.replies[rig.come_back(rig.red)] == "ok");
}

TEST_CASE("the door and a new PIN are for newcomers alone") {
  Rig rig;
  const auto stamp = [&] {
    return rig.latest_replies[rig.come_back(rig.blue)].get<Welcome>().server.pin_stamp;
  };
  const auto before = stamp();
  REQUIRE(rig.operate(admin::Door{false}) == "ok");
  rig.restart();
  CHECK(rig.outcome_for(rig.newcomer()) == "door_closed");
  CHECK(stamp() == before);
  const ConnectionId red = rig.come_back(rig.red);
  REQUIRE(rig.operate(admin::Door{true}) == "ok");
  REQUIRE(rig.operate(admin::Pin{}) == "ok");
  CHECK(rig.heard<DoorState>(rig.latest_operator).at(0).pin == rig.store.pin);
  CHECK((rig.heard<Notice>(red).at(0).action == "pin" && stamp() != before));
  CHECK(rig.replies[rig.newcomer()] == "wrong_pin");
  CHECK(rig.replies[hello_as(rig, R"("name":"Mou","pin":")" + rig.store.pin + '"')] == "ok");
  rig.settings.is_pin_fixed = true;
  rig.referee->reconfigure(rig.settings);
  CHECK(rig.operate(admin::Pin{}) == "pin_fixed");
}

TEST_CASE("an added player is taken over with a code, which replaces the token") {
  Rig rig;
  CHECK(rig.operate(admin::Add{"Guru (Easy)"}) == "name_reserved");
  REQUIRE(rig.operate(admin::Add{" Mou "}) == "ok");
  ConnectionId phone = 0;
  for (int phones = 0; phones < 2; ++phones) {
    REQUIRE(rig.operate(admin::Code{"mou"}) == "ok");
    const ConnectionId before =
        std::exchange(phone, hello_as(rig, R"("code":")" + *rig.done().code + '"'));
    CHECK(rig.latest_replies[phone].get<Welcome>().player.name == "Mou");
    if (before == 0) continue;
    CHECK(rig.errors[before].code == ErrorCode::replaced);
    CHECK(rig.replies[rig.come_back(before)] == "bad_token");
  }
}

TEST_CASE("a rename reaches a game that ends meanwhile, and the old name does not come back") {
  Rig rig;
  both_move(rig);
  rig.disk_stalled = true;
  rig.operate(admin::Rename{rig.ids[rig.red], "Mou"});
  const auto load = std::get<records::Load>(rig.disk_queue.front());
  rig.disk_queue.pop_front();
  rig.referee->loaded(rig.now, load.id, rig.store.load(load.query));
  rig.ask(rig.blue, "resign");
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK((rig.seen[rig.blue].result && rig.seen[rig.blue].players.red->name == "Mou"));
  CHECK(rig.store.games.at(rig.game).seats.red->name == "Mou");
  CHECK(rig.heard<Notice>(rig.red).at(0).player->name == "Mou");
  const auto name_after = [&](const std::string& name) {
    const ConnectionId back =
        hello_as(rig, R"("token":")" + rig.tokens[rig.red] + R"(","name":")" + name + '"');
    return rig.latest_replies[back].get<Welcome>().player.name;
  };
  CHECK(name_after("Sen") == "Mou");
  REQUIRE(rig.operate(admin::FreeName{"p1"}) == "ok");
  CHECK(
      (name_after("Riya") == "Mou" && name_after("RI YA") == "Mou" && name_after("Sen") == "Sen"));
}

TEST_CASE("a merge gives a game in play, and both tokens, to one player") {
  Rig rig{ten_minutes};
  both_move(rig);
  CHECK(rig.operate(admin::Merge{rig.ids[rig.red], rig.ids[rig.blue]}) == "share_a_game");
  const ConnectionId phone = hello_as(rig, R"("name":"Riya 2","pin":"0427")");
  ConnectionId now = phone;
  SUBCASE("the old into the new") {
    REQUIRE(rig.operate(admin::Merge{rig.ids[rig.red], "Riya 2"}) == "ok");
    CHECK(rig.errors[rig.red].cause == "merged");
  }
  SUBCASE("the new into the old, whose phone died") {
    rig.drop(rig.red);
    REQUIRE(rig.operate(admin::Merge{"Riya 2", rig.ids[rig.red]}) == "ok");
    CHECK(rig.closed.contains(phone));
    now = hello_as(rig, R"("name":"Riya 2","token":")" + rig.tokens[phone] + '"');
    CHECK(rig.seen[now].players.red->name == "Riya");
  }
  CHECK(rig.seen[rig.blue].players.red->connected);
  CHECK(rig.move(now, 15, 25) == "ok");
  rig.restart();
  for (const ConnectionId device : {rig.red, phone})
    CHECK(rig.ids[rig.come_back(device)] == rig.ids[now]);
  CHECK(rig.operate(admin::Merge{rig.ids[phone], rig.ids[rig.red]}) == "same_player");
}

TEST_CASE("two whose merge is being saved cannot begin a game together") {
  Rig rig;
  both_move(rig);
  rig.ask(rig.red, "resign");
  rig.ask(rig.red, "offer", R"("kind":"rematch")");
  const GameId finished = rig.game;
  REQUIRE(rig.ask(rig.red, "create") == "ok");
  rig.game = rig.seen[rig.red].game;
  rig.disk_stalled = true;
  rig.operate(admin::Merge{rig.ids[rig.blue], rig.ids[rig.red]});
  rig.do_loads();
  SUBCASE("at a table") { rig.ask(rig.blue, "join"); }
  SUBCASE("in a rematch") {
    rig.game = finished;
    rig.ask(rig.blue, "accept", R"("kind":"rematch")");
  }
  SUBCASE("by a challenge") {
    rig.ask(rig.blue, request::Challenge{rig.ids[rig.red]});
    rig.do_loads();
  }
  CHECK(rig.outcome_for(rig.blue) == "same_player");
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK((rig.outcome_for(rig.latest_operator) == "ok" && rig.store.games.size() == 2));
}

TEST_CASE("an organiser's list says which games are hidden") {
  Rig rig{R"("listed":false)"};
  REQUIRE(rig.operate(admin::Games{}) == "ok");
  CHECK(rig.heard<GamesPage>(rig.latest_operator).at(0).games.at(0).listed == false);
}

TEST_CASE("a result ends a game, a second corrects it, and one's own is marked") {
  Rig rig;
  REQUIRE(rig.operate(admin::Grant{rig.ids[rig.blue]}) == "ok");
  REQUIRE(rig.ask(rig.blue, admin::SetResult{rig.game, Verdict::blue}) == "ok");
  CHECK(rig.seen[rig.red].result == Result{Side::blue, Reason::resigned});
  CHECK((rig.seen[rig.red].kind.own_ruling && rig.heard<Notice>(rig.red).at(0).game == rig.game));
  rig.restart();
  REQUIRE(rig.operate(admin::SetResult{lower_case(rig.game), Verdict::abort}) == "ok");
  const GameState& shown = rig.seen[rig.come_back(rig.red)];
  CHECK((shown.result->reason == Reason::aborted && shown.kind.ruling && !shown.kind.own_ruling));
  CHECK(rig.referee->census().games_finished == 0);

  const ConnectionId host = rig.newcomer();
  REQUIRE(rig.ask(host, "create") == "ok");
  const GameId table = rig.seen[host].game;
  CHECK(rig.operate(admin::SetResult{table, Verdict::red}) == "game_waiting");
  CHECK(rig.operate(admin::SetResult{table, Verdict::abort}) == "ok");
  CHECK(rig.operate(admin::SetResult{table, Verdict::red}) == "not_correctable");
  CHECK(rig.operate(admin::SetResult{"ZZZZZZ"}) == "unknown_game");
}

TEST_CASE("only an organiser ends an organiser's pause") {
  Rig rig{ten_minutes};
  SUBCASE("with moves") { both_move(rig); }
  SUBCASE("without") {}
  rig.wait(10s);
  REQUIRE(rig.operate(admin::Pause{rig.game}) == "ok");
  CHECK((rig.seen[rig.red].pause == Pause::agreed && rig.seen[rig.red].paused_by_organiser));
  rig.restart();
  rig.wait(2h);
  const ConnectionId red = rig.come_back(rig.red);
  rig.wait(2h);
  for (const char* type : {"resume", "abort", "claim"}) CHECK(rig.ask(red, type) == "not_allowed");
  rig.come_back(rig.blue);
  CHECK(rig.seen[red].status == Status::paused);
  REQUIRE(rig.operate(admin::Resume{rig.game}) == "ok");
  CHECK((rig.seen[red].status == Status::playing && rig.seen[red].clock->left.red == 590s));
  CHECK(rig.operate(admin::Resume{rig.game}) == "not_paused");
}

TEST_CASE("added time outlasts a takeback and a restart") {
  Rig rig{ten_minutes};
  both_move(rig);
  REQUIRE(rig.operate(admin::Time{rig.game, Side::red, 120}) == "ok");
  CHECK(rig.operate(admin::Time{rig.game, Side::blue, -600}) == "time_out_of_range");
  CHECK(rig.operate(admin::Time{rig.game, Side::red, 86400}) == "time_out_of_range");
  REQUIRE(rig.operate(admin::Time{rig.game, Side::blue, -60}) == "ok");
  rig.ask(rig.red, "offer", R"("kind":"takeback")");
  REQUIRE(rig.ask(rig.blue, "accept", R"("kind":"takeback")") == "ok");
  CHECK(rig.seen[rig.red].clock->left == BySide<Millis>{720s, 540s});
  rig.restart();
  CHECK(rig.seen[rig.come_back(rig.red)].clock->left == BySide<Millis>{720s, 540s});
}

TEST_CASE("a pairing starts a game of any kind") {
  Rig rig;
  const std::string red = rig.ids[rig.red];
  CHECK(rig.operate(admin::Pair{red, red}) == "same_player");
  CHECK(rig.operate(admin::Pair{red, "guru:wise"}) == "unknown_level");
  CHECK(rig.operate(admin::Pair{.red = red, .blue = "guru:easy", .strict = true}) ==
        "strict_needs_clock");
  REQUIRE(rig.operate(admin::Pair{.red = "Guru:Easy",
                                  .blue = red,
                                  .clock = TimeControl{1min},
                                  .strict = true,
                                  .nodes = 50}) == "ok");
  CHECK((rig.seen[rig.red].game == rig.done().game && rig.seen[rig.red].kind.strict));
  CHECK((rig.searches.back().nodes == 50U && rig.store.audit.back().game == rig.done().game));
}

TEST_CASE("an announcement reaches everyone, a few at a time") {
  Rig rig;
  std::vector<ConnectionId> room{rig.red, rig.blue};
  while (room.size() < 192) room.push_back(rig.newcomer());
  std::string longest;
  for (int count = 0; count < 200; ++count) longest += "\u0995";
  CHECK(rig.operate(admin::Announce{longest + "a"}) == "text_length");
  CHECK(rig.operate(admin::Announce{" \u200B "}) == "text_length");
  CHECK(rig.operate(admin::Announce{"a\x1B[2Jb"}) == "text_characters");
  REQUIRE(rig.operate(admin::Announce{longest}) == "ok");
  for (const ConnectionId each : room) CHECK(rig.heard<Announcement>(each).size() == 1);
  CHECK(rig.most_messages_at_once <= rig.settings.pacing.readers_at_once + 1);
}

}  // namespace
}  // namespace battisi::test::organisers
