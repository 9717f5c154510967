// No request holds up the rest of the club's work.
#include "tests/club/evening.hpp"

namespace battisi::test::events {
namespace {

// With the disk stalled, does every job but those that `is_slow` picks.
void do_all_but(Rig& rig, const auto& is_slow) {
  for (auto next = std::ranges::find_if_not(rig.disk_queue, is_slow); next != rig.disk_queue.end();
       next = std::ranges::find_if_not(rig.disk_queue, is_slow)) {
    const Rig::DiskJob job = std::move(*next);
    rig.disk_queue.erase(next);
    rig.do_job(job);
    rig.run_effects();
  }
}

auto loads_of(std::string_view purpose) {
  return [purpose](const Rig::DiskJob& job) {
    const auto* load = std::get_if<records::Load>(&job);
    return load != nullptr && load->purpose == purpose;
  };
}

void send_new_name(Rig& rig, ConnectionId player, const std::string& name) {
  rig.ask(rig.connect(), "hello",
          R"("name":")" + name + R"(","token":")" + rig.tokens[player] + '"');
}

// With e1 finished, and only on the disk.
struct WeekLater : Evening {
  WeekLater() : Evening({}) {
    REQUIRE(operate(admin::EndEvent{"e1"}) == "ok");
    restart();
    red = come_back(red);
    disk_stalled = true;
  }
};

TEST_CASE("an event that a player has had loaded keeps no organiser waiting, and is loaded once") {
  WeekLater club;
  club.ask(club.red, request::LeaveEvent{"e1"});
  club.operate(admin::Door{false});
  const ConnectionId organiser = club.latest_operator;
  for (const char* name : {"Mou", "Sen"}) {
    send_new_name(club, club.players[0], name);
    do_all_but(club, loads_of("an event"));
  }
  CHECK(club.outcome_for(organiser) == "ok");

  // It was read before the new names.
  const auto load = std::get<records::Load>(club.disk_queue.at(0));
  records::FoundEvents found{{club.store.scores.events.at(records::EventId{1})}};
  found.events[0].entrants[0].name = "Riya";
  club.disk_queue.clear();
  club.referee->loaded(club.now, load.id, found);
  club.disk_stalled = false;
  club.run_effects();
  CHECK((club.outcome_for(club.red) == "event_finished" && club.loads_done["an event"] == 0));
  REQUIRE(club.ask(club.red, request::Standings{"e1"}) == "ok");
  CHECK(club.heard<StandingsPage>(club.red).back().standings.at(0).name == "Sen");
}

TEST_CASE("new names can put off a ban only so long, and a challenge is refused in the end") {
  Rig rig;
  const ConnectionId guest = rig.newcomer();
  rig.disk_stalled = true;
  std::string wanted;
  SUBCASE("a ban") {
    rig.operate(admin::Ban{rig.ids[guest]});
    wanted = "ok";
  }
  SUBCASE("a challenge") {
    rig.ask(rig.red, request::Challenge{rig.ids[guest]});
    wanted = "storage_unavailable";
  }
  const ConnectionId asker = wanted == "ok" ? rig.latest_operator : rig.red;
  const auto is_askers = [](const Rig::DiskJob& job) {
    const auto* load = std::get_if<records::Load>(&job);
    return load != nullptr && std::holds_alternative<records::IdQuery>(load->query);
  };
  for (int tries = 0; tries < 8 && rig.replies[asker].empty(); ++tries) {
    send_new_name(rig, guest, "Pest " + std::to_string(tries));
    do_all_but(rig, is_askers);
    rig.do_job(*std::exchange(rig.disk_queue, {}).begin());
    rig.run_effects();
    do_all_but(rig, is_askers);
  }
  CHECK(rig.outcome_for(asker) == wanted);
}

TEST_CASE("organisers and boards go on while the ratings are worked out again") {
  Evening evening{{.games = 2, .rated = true}};
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.ask(evening.red, "resign") == "ok");
  REQUIRE(evening.ask(evening.red, "create", rated_game) == "ok");
  evening.game = evening.seen[evening.red].game;
  evening.ask(evening.blue, "join");
  both_move(evening);
  REQUIRE(evening.ask(evening.red, "resign") == "ok");
  const ConnectionId corrector = evening.newcomer();
  REQUIRE(evening.operate(admin::Grant{evening.ids[corrector]}) == "ok");
  evening.disk_stalled = true;
  evening.ask(corrector, admin::SetResult{evening.game, Verdict::red});
  do_all_but(evening, loads_of("the ledger"));

  evening.operate(admin::Announce{"Tea"});
  evening.game = evening.pairings().at(0).game.value();
  evening.ask(evening.players[0], "resign");
  do_all_but(evening, loads_of("the ledger"));
  CHECK((evening.outcome_for(evening.latest_operator) == "ok" && evening.pairings().at(1).game));
  CHECK(evening.replies[corrector].empty());
  evening.disk_stalled = false;
  evening.run_effects();
  CHECK(evening.outcome_for(corrector) == "ok");
}

TEST_CASE("a list of players just after a start waits for their ratings") {
  Rig rig{rated_game};
  both_move(rig);
  REQUIRE(rig.ask(rig.blue, "resign") == "ok");
  rig.disk_stalled = true;
  rig.restart();
  const ConnectionId red = rig.come_back(rig.red);
  do_all_but(rig, loads_of("the ledger"));
  rig.ask(red, request::Players{.online = true});
  do_all_but(rig, loads_of("the ledger"));
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK(rig.heard<PlayersPage>(red).at(0).players.at(0).rating == 1662);
}

TEST_CASE("a round is paired outside its errand, and again if its event changes meanwhile") {
  Evening evening{{}};
  evening.disk_stalled = true;
  evening.next();
  const ConnectionId organiser = evening.latest_operator;
  for (const ConnectionId late : {evening.red, evening.blue})
    evening.ask(late, request::EnterEvent{"e1"});
  do_all_but(evening,
             [](const Rig::DiskJob& job) { return std::holds_alternative<referee::Compute>(job); });
  CHECK((evening.outcome_for(evening.blue) == "ok" && evening.replies[organiser].empty()));
  evening.disk_stalled = false;
  evening.run_effects();
  CHECK((evening.outcome_for(organiser) == "ok" && evening.pairings().size() == 2));
}

TEST_CASE("a crowd shares its loads, and keeps nobody at the door") {
  WeekLater club;
  club.disk_stalled = false;
  std::vector<ConnectionId> crowd;
  while (crowd.size() < 200) crowd.push_back(club.newcomer());
  club.disk_stalled = true;
  club.loads_done.clear();
  for (std::size_t index = 0; index < crowd.size(); ++index) {
    if (index % 4 == 0) club.ask(crowd[index], request::Standings{"e1"});
    if (index % 4 == 1) club.ask(crowd[index], request::Events{});
    if (index % 4 > 1) club.ask(crowd[index], "list");
  }
  CHECK(club.disk_queue.size() == 32);
  club.come_back(club.blue);
  CHECK(std::get<records::Load>(club.disk_queue.back()).is_urgent);
  for (std::size_t index = 103; index < crowd.size(); index += 4) club.drop(crowd[index]);

  club.disk_stalled = false;
  club.run_effects();
  CHECK((club.loads_done["an event"] == 1 && club.loads_done["events"] == 2));
  CHECK(club.loads_done["a list"] == 75);
  for (std::size_t index = 0; index < 100; ++index) CHECK(club.replies[crowd[index]] == "ok");
}

}  // namespace
}  // namespace battisi::test::events
