// Cards, lent phones and locked names, where the order of things matters.
#include "tests/referee/rig.hpp"

namespace battisi::test::cards {
namespace {

using namespace protocol;

ConnectionId hello_by(Rig& rig, const std::string& field, const std::string& value) {
  const ConnectionId connection = rig.connect();
  rig.ask(connection, "hello", '"' + field + R"(":")" + value + '"');
  return connection;
}

std::string card_of(Rig& rig, ConnectionId player) {
  REQUIRE(rig.ask(player, request::Card{}) == "ok");
  return rig.heard<OwnCard>(player).back().card;
}

bool has_role(Rig& rig, ConnectionId player) { return rig.ask(player, admin::Games{}) == "ok"; }

void let_disk_go_on(Rig& rig) {
  rig.disk_stalled = false;
  rig.run_effects();
}

TEST_CASE("a name that is sent while an organiser's is being saved does not undo it") {
  Rig rig;
  rig.disk_stalled = true;
  rig.operate(admin::Rename{"p1", "Polite"});
  rig.do_loads();
  const ConnectionId again = rig.connect();
  rig.ask(again, "hello", R"("name":"Rude","token":")" + rig.tokens[rig.red] + '"');
  rig.do_loads();
  let_disk_go_on(rig);
  CHECK(rig.heard<Welcome>(rig.come_back(rig.red)).at(0).player.name == "Polite");
}

TEST_CASE("two phones that show one card at once both keep a token that works") {
  Rig rig;
  const std::string card = card_of(rig, rig.red);
  rig.disk_stalled = true;
  const std::array phones{hello_by(rig, "code", card), hello_by(rig, "code", card)};
  rig.do_loads();
  let_disk_go_on(rig);
  for (const ConnectionId phone : phones) CHECK(rig.ids[rig.come_back(phone)] == "p1");
}

TEST_CASE("a card's phone that shuts the others out is not locked out by a lost reply") {
  Rig rig;
  const ConnectionId phone = hello_by(rig, "code", card_of(rig, rig.red));
  REQUIRE(rig.ask(phone, request::Recovery{true}) == "ok");
  rig.drop(phone);
  CHECK(rig.replies[rig.come_back(rig.red)] == "bad_token");
  REQUIRE(rig.operate(admin::Grant{"p1"}) == "ok");
  const ConnectionId back = rig.come_back(phone);
  CHECK(rig.ids[back] == "p1");
  CHECK_FALSE(has_role(rig, back));
}

TEST_CASE("the receipt of a new token does not undo stepping down") {
  Rig rig;
  REQUIRE(rig.operate(admin::Grant{"p1"}) == "ok");
  REQUIRE(rig.ask(rig.red, request::Recovery{true}) == "ok");
  const RecoveryCode made = rig.heard<RecoveryCode>(rig.red).back();
  REQUIRE(rig.ask(rig.red, request::StepDown{}) == "ok");
  rig.give_receipt(rig.red);
  CHECK_FALSE(has_role(rig, rig.red));
  CHECK_FALSE(has_role(rig, hello_by(rig, "token", *made.token)));
  CHECK_FALSE(has_role(rig, hello_by(rig, "code", made.code)));
}

TEST_CASE("a phone that steps down and closes at once has lost the role") {
  Rig rig;
  REQUIRE(rig.operate(admin::Grant{"p1"}) == "ok");
  rig.disk_stalled = true;
  rig.operate(admin::Season{});
  rig.ask(rig.red, request::StepDown{});
  rig.drop(rig.red);
  let_disk_go_on(rig);
  CHECK_FALSE(has_role(rig, rig.come_back(rig.red)));
}

TEST_CASE("a class is added whole or not at all") {
  Rig rig;
  const admin::AddList list{"TW91CkFzaWY="};  // Mou and Asif.
  rig.disk_works = false;
  CHECK(rig.operate(list) == "storage_unavailable");
  rig.disk_works = true;
  rig.disk_stalled = true;
  rig.operate(list);
  const ConnectionId first = rig.latest_operator;
  rig.operate(list);
  let_disk_go_on(rig);
  CHECK(rig.heard<ClassList>(first).at(0).added == 2);
  CHECK(rig.heard<ClassList>(rig.latest_operator).at(0).added == 0);
}

}  // namespace
}  // namespace battisi::test::cards
