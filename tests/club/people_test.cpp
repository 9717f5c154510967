// Who is here, challenges and recovery codes.
#include "battisi/engine/text.hpp"
#include "tests/referee/rig.hpp"

namespace battisi::test::people {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

ConnectionId hello_with(Rig& rig, const std::string& code,
                        const std::string& address = "10.0.0.1") {
  const ConnectionId connection = rig.connect(address);
  rig.ask(connection, "hello", R"("code":")" + code + '"');
  return connection;
}

std::string new_code(Rig& rig, ConnectionId from, bool revoke = false) {
  REQUIRE(rig.ask(from, request::Recovery{revoke}) == "ok");
  return rig.heard<RecoveryCode>(from).back().code;
}

TEST_CASE("players come in pages, and followers hear only the latest of each") {
  Rig rig;
  REQUIRE(rig.ask(rig.red, request::Players{.follow = true}) == "ok");
  std::vector<ConnectionId> others;
  while (others.size() < 21) others.push_back(rig.newcomer());
  rig.drop(others.back());
  CHECK(rig.heard<Person>(rig.red).empty());
  rig.wait(250ms);
  const auto news = rig.heard<Person>(rig.red);
  CHECK((news.size() == 21 && news.front().connected && !news.back().connected));

  for (const auto& name : {std::optional<std::string>{}, std::optional<std::string>{"RIY"}}) {
    for (const bool online : {false, true}) {
      std::vector<Person> all;
      request::Players asked{name, online};
      do {
        REQUIRE(rig.ask(rig.blue, asked) == "ok");
        const PlayersPage page = rig.heard<PlayersPage>(rig.blue).back();
        all.insert(all.end(), page.players.begin(), page.players.end());
        asked.cursor = page.next;
      } while (asked.cursor);
      CHECK(all.size() == (online ? 22 : 23));
      CHECK(std::ranges::count(all, true, &Person::playing) == 2);
      CHECK(std::ranges::none_of(all, [](const Person& each) { return each.address.has_value(); }));
    }
  }
  rig.drop(rig.blue);
  rig.wait(250ms);
  rig.ask(rig.red, "resign");
  rig.wait(250ms);
  CHECK(rig.heard<Person>(rig.red).back().id == rig.ids[rig.blue]);
  CHECK_FALSE(rig.heard<Person>(rig.red).back().playing);
}

TEST_CASE("a program keeps its mark, in lists and seats, until it takes it off") {
  Rig rig;
  const auto hello = [&](const std::string& more) {
    const ConnectionId connection = rig.connect();
    rig.ask(connection, "hello", R"("token":")" + rig.tokens[rig.red] + '"' + more);
    REQUIRE(rig.ask(connection, "create") == "ok");
    return rig.seen[connection].players.red->bot.has_value();
  };
  CHECK((hello(R"(,"bot":true)") && hello("")));
  rig.ask(rig.blue, request::Players{});
  CHECK(rig.heard<PlayersPage>(rig.blue).back().players.back().bot);
  CHECK_FALSE(hello(R"(,"bot":false)"));
}

TEST_CASE("a challenge is for one player, outlasts a restart, and is listed once it begins") {
  Rig rig;
  ConnectionId stranger = rig.newcomer();
  rig.drop(rig.blue);
  REQUIRE(rig.ask(rig.red, request::Challenge{rig.ids[rig.blue], {.side = SideChoice::blue}}) ==
          "ok");
  rig.game = rig.seen[rig.red].game;
  rig.restart();
  const ConnectionId red = rig.come_back(rig.red);
  const ConnectionId blue = rig.come_back(rig.blue);
  stranger = rig.come_back(stranger);
  const Challenged challenge = rig.heard<Challenged>(blue).at(0);
  CHECK((challenge.game == rig.game && challenge.from.id == rig.ids[red] &&
         challenge.side == Side::red));

  CHECK(rig.ask(red, request::Challenge{rig.ids[blue]}) == "challenge_open");
  CHECK(rig.ask(blue, request::Challenge{rig.ids[red]}) == "challenge_open");
  CHECK(rig.ask(stranger, "join") == "game_full");
  CHECK(rig.ask(stranger, request::DeclineChallenge{rig.game}) == "not_challenged");
  rig.ask(stranger, "list", R"("status":"waiting","follow":true)");
  CHECK(rig.latest_replies[stranger].get<GamesPage>().games.empty());
  rig.referee->request(rig.now, stranger, {request::Join{}});
  rig.run_effects();
  CHECK(rig.seen[stranger].game != rig.game);

  REQUIRE(rig.ask(blue, "join") == "ok");
  CHECK(rig.heard<ChallengeClosed>(blue).size() == 1);
  CHECK(rig.lobbies[stranger].at(rig.game) == Status::playing);
  CHECK(rig.ask(blue, request::Challenge{rig.ids[red]}) == "ok");
}

TEST_CASE("a declined sender waits a minute") {
  Rig rig;
  REQUIRE(rig.ask(rig.red, request::Challenge{rig.ids[rig.blue]}) == "ok");
  const request::DeclineChallenge decline{rig.seen[rig.red].game};
  CHECK((rig.ask(rig.blue, decline) == "ok" && rig.ask(rig.blue, decline) == "ok"));
  CHECK((rig.seen[rig.red].declined && rig.seen[rig.red].result));
  rig.wait(59s);
  CHECK(rig.ask(rig.red, request::Challenge{rig.ids[rig.blue]}) == "challenge_declined");
  CHECK(rig.errors[rig.red].retry == 1s);
  rig.wait(1s);
  CHECK(rig.ask(rig.red, request::Challenge{rig.ids[rig.blue]}) == "ok");
  rig.drop(rig.red);
  rig.wait(60s);
  CHECK(rig.heard<ChallengeClosed>(rig.blue).size() == 2);
}

TEST_CASE("a challenge that cannot be is refused with its cause") {
  Rig rig;
  CHECK(rig.ask(rig.red, request::Challenge{rig.ids[rig.red]}) == "same_player");
  CHECK(rig.ask(rig.red, request::Challenge{"p99"}) == "no_such_player");
  CHECK(rig.ask(rig.red, request::Challenge{"Riya"}) == "ambiguous_player");
  CHECK(rig.ask(rig.red, request::Challenge{rig.ids[rig.blue], {.level = "easy"}}) == "bad_field");
  for (int count = 0; count < 16; ++count)
    REQUIRE(rig.ask(rig.newcomer(), request::Challenge{rig.ids[rig.blue]}) == "ok");
  CHECK(rig.ask(rig.red, request::Challenge{rig.ids[rig.blue]}) == "player_challenges");
}

TEST_CASE("a code works once, however it is typed, and even if it is sent twice at once") {
  Rig rig;
  const std::string replaced = new_code(rig, rig.red);
  std::string code = lower_case(new_code(rig, rig.red));
  code.insert(5, " \u2013 ").insert(2, "-");
  CHECK(rig.outcome_for(hello_with(rig, replaced)) == "wrong_code");
  rig.disk_stalled = true;
  const ConnectionId first = hello_with(rig, code);
  const ConnectionId second = hello_with(rig, code);
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK((rig.tokens[first] == rig.tokens[rig.red] && rig.seen[first].you == You::red));
  CHECK(rig.errors[rig.red].code == ErrorCode::replaced);
  CHECK(rig.replies[second] == "bad_token");
}

TEST_CASE("revoke shuts out the old token, even one that is on its way in") {
  Rig rig;
  new_code(rig, rig.red, true);
  const ConnectionId early = rig.come_back(rig.red);
  rig.give_receipt(rig.red);
  CHECK((rig.replies[early] == "bad_token" && rig.replies[rig.come_back(rig.red)] == "bad_token"));
  rig.tokens[rig.red] = *rig.heard<RecoveryCode>(rig.red).back().token;
  REQUIRE(rig.ask(rig.red, "create") == "ok");
  const ConnectionId red = rig.come_back(rig.red);
  REQUIRE(rig.replies[red] == "ok");

  rig.disk_stalled = true;
  const ConnectionId thief = rig.come_back(red);
  rig.ask(red, request::Recovery{true});
  rig.disk_stalled = false;
  rig.run_effects();
  rig.give_receipt(red);
  CHECK((rig.replies[thief] == "bad_token" && rig.referee->player_at(red)));
}

TEST_CASE("the old token works until the new one is known to have arrived") {
  Rig rig;
  new_code(rig, rig.red, true);
  const std::string new_token = *rig.heard<RecoveryCode>(rig.red).back().token;
  SUBCASE("the link is known to be dead") { rig.drop(rig.red); }
  SUBCASE("it only is silent") {}
  SUBCASE("the server restarts") { rig.restart(); }
  const ConnectionId phone = rig.come_back(rig.red);
  rig.wait(2s);
  CHECK((rig.replies[phone] == "ok" && rig.tokens[phone] == rig.tokens[rig.red]));
  CHECK(rig.tokens[hello_with(rig, new_code(rig, phone))] == rig.tokens[rig.red]);

  rig.tokens[phone] = new_token;
  CHECK(rig.ids[rig.come_back(phone)] == rig.ids[rig.red]);
  CHECK(rig.replies[rig.come_back(rig.red)] == "bad_token");
}

TEST_CASE("the old token stays out, however many receipts are being saved") {
  Rig rig;
  std::vector<ConnectionId> others{rig.newcomer(), rig.newcomer(), rig.newcomer()};
  others.push_back(rig.red);
  for (const ConnectionId each : others) new_code(rig, each, true);
  const ConnectionId old_phone = rig.come_back(rig.red);
  rig.disk_stalled = true;
  for (const ConnectionId each : others) rig.give_receipt(each);
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK((rig.replies[old_phone] == "bad_token" && rig.referee->player_at(rig.red)));
}

TEST_CASE("a new token voids the old one after a merge too") {
  Rig rig;
  const ConnectionId twin = rig.newcomer();
  const ConnectionId other = rig.newcomer();
  new_code(rig, twin, true);
  rig.drop(twin);
  REQUIRE(rig.operate(admin::Merge{rig.ids[twin], rig.ids[other]}) == "ok");
  rig.tokens[other] = *rig.heard<RecoveryCode>(twin).back().token;
  CHECK(rig.replies[rig.come_back(other)] == "ok");
  CHECK(rig.replies[rig.come_back(twin)] == "bad_token");
}

TEST_CASE("a hello with a code goes before the players' other errands") {
  Rig rig;
  const std::string code = new_code(rig, rig.red);
  const std::vector<ConnectionId> crowd{rig.newcomer(), rig.newcomer(), rig.newcomer()};
  rig.disk_stalled = true;
  for (const ConnectionId each : crowd) rig.ask(each, request::Recovery{});
  const ConnectionId phone = hello_with(rig, code);
  for (int saves = 0; saves < 2; ++saves) {
    rig.do_loads();
    rig.do_job(std::exchange(rig.disk_queue, {}).at(0));
    rig.run_effects();
  }
  rig.do_loads();
  CHECK((rig.replies[phone] == "ok" && rig.replies[crowd[1]].empty()));
}

TEST_CASE("a revocation voids a new token that was never shown") {
  Rig rig;
  new_code(rig, rig.red, true);
  const ConnectionId thief = rig.red;
  rig.drop(thief);
  const ConnectionId owner = rig.come_back(rig.red);
  rig.tokens[thief] = *rig.heard<RecoveryCode>(thief).back().token;
  new_code(rig, owner, true);
  CHECK(rig.replies[rig.come_back(thief)] == "bad_token");
}

TEST_CASE("wrong codes and keys are locked out as wrong PINs are") {
  Rig rig;
  SUBCASE("with a PIN") {}
  SUBCASE("without one") {
    rig.settings.pin.reset();
    rig.referee->reconfigure(rig.settings);
  }
  const std::string code = new_code(rig, rig.red);
  const ConnectionId guesser = rig.newcomer("10.0.0.1");
  CHECK(rig.ask(guesser, request::Organise{""}) == "wrong_key");
  CHECK(rig.errors[guesser].tries_left == 4);
  rig.newcomer("10.0.0.1");  // The right PIN excuses nothing.
  rig.disk_stalled = true;
  std::vector<ConnectionId> guesses;
  while (guesses.size() < 4) guesses.push_back(hello_with(rig, "2222222222"));
  const ConnectionId lucky = hello_with(rig, code);
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK((rig.replies[guesses[2]] == "bad_token" && rig.replies[guesses[3]] == "locked"));
  CHECK(rig.replies[lucky] == "locked");
  CHECK(rig.replies[hello_with(rig, code, "10.0.0.2")] == "ok");
}

TEST_CASE("an address has a share of codes") {
  Rig rig;
  const ConnectionId asker = rig.newcomer("10.0.0.1");
  for (int count = 0; count < 100; ++count) new_code(rig, asker);
  CHECK(rig.ask(asker, request::Recovery{}) == "address_codes");
}

}  // namespace
}  // namespace battisi::test::people
