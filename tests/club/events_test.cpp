// Events and ratings in the referee, as organisers and players meet them.
#include "tests/club/evening.hpp"

namespace battisi::test::events {
namespace {

TEST_CASE("a rated game changes both ratings, and a correction changes them again") {
  Rig rig{rated_game};
  both_move(rig);
  REQUIRE(rig.ask(rig.blue, "resign") == "ok");
  CHECK(rig.seen[rig.red].players.red->rating == 1662);
  CHECK(rig.seen[rig.red].players.blue->rating_change == -162);
  REQUIRE(rig.operate(admin::SetResult{rig.game, Verdict::blue}) == "ok");
  CHECK(rig.seen[rig.red].players.blue->rating_change == 162);
  rig.restart();
  const ConnectionId red = rig.come_back(rig.red);
  CHECK(ladder(rig, red).at(0).id == rig.ids[rig.blue]);
  REQUIRE(rig.operate(admin::Season{}) == "ok");
  CHECK(ladder(rig, red).empty());
  REQUIRE(rig.ask(red, request::RatingHistory{}) == "ok");
  CHECK(rig.heard<RatingHistoryPage>(red).back().steps.at(0).rating == 1338);
}

TEST_CASE("a game counts only if both moved, and not between two who become one") {
  Rig unmoved{rated_game};
  REQUIRE(unmoved.move(unmoved.red, 19, 24) == "ok");
  REQUIRE(unmoved.ask(unmoved.blue, "resign") == "ok");
  CHECK(ladder(unmoved, unmoved.red).empty());

  Rig rig{rated_game};
  both_move(rig);
  REQUIRE(rig.ask(rig.blue, "resign") == "ok");
  CHECK(ladder(rig, rig.red).size() == 2);
  REQUIRE(rig.operate(admin::Merge{rig.ids[rig.blue], rig.ids[rig.red]}) == "ok");
  CHECK(ladder(rig, rig.red).empty());
}

TEST_CASE("only a game of two players from the opening can be rated") {
  Rig rig;
  for (const char* more : {R"(,"level":"easy")", R"(,"opponent":"self")",
                           R"(,"position":"_...__..._r.........rb.b..........._...__.b._ r 0")"}) {
    CHECK(rig.ask(rig.red, "create", std::string{rated_game} + more) == "bad_request");
    CHECK(rig.errors[rig.red].cause.value() == "not_ratable");
  }
}

TEST_CASE("a board waits for a player who says when they are ready") {
  Evening evening{{}};
  const ConnectionId phone = evening.connect();
  evening.ask(phone, "hello",
              R"("says_ready":true,"token":")" + evening.tokens[evening.players[0]] + '"');
  REQUIRE(evening.next() == "ok");
  evening.wait(1h);
  CHECK(evening.next() == "board_open");
  const Fixture waiting = evening.entry(phone).fixture.value();
  CHECK((!waiting.game && !waiting.ready && waiting.opponent_ready));
  REQUIRE(evening.ask(phone, request::ReadyForBoard{"e1"}) == "ok");
  CHECK(evening.entry(phone).fixture->game == evening.seen[phone].game);
  CHECK(evening.score(1, Verdict::red) == "board_in_play");
  CHECK(evening.operate(admin::EndEvent{"e1"}) == "board_in_play");
}

TEST_CASE("after a restart a board waits for both its players, or for an organiser") {
  Evening evening{{}, 4};
  REQUIRE(evening.next() == "ok");
  evening.restart();
  const ConnectionId first = evening.come_back(evening.players[0]);
  const ConnectionId second = evening.come_back(evening.players[1]);
  evening.wait(24h);
  CHECK(evening.seen[first].pause == Pause::restart);
  evening.come_back(evening.players[2]);
  CHECK(evening.seen[first].status == Status::playing);
  CHECK(evening.seen[second].pause == Pause::restart);
  REQUIRE(evening.operate(admin::StartBoards{"e1"}) == "ok");
  CHECK(evening.seen[second].status == Status::playing);
}

TEST_CASE("an event that runs by itself waits ten minutes after a restart, and then finishes") {
  Evening evening{{.format = EventFormat::round_robin, .auto_break = 5s}, 4};
  REQUIRE(evening.next() == "ok");
  evening.restart();
  evening.wait(10min + default_no_show - 1s);
  CHECK(!evening.pairings().at(0).outcome);
  evening.wait(1h);
  CHECK(evening.store.scores.events.begin()->second.header.finished);
  CHECK(evening.pairings().size() == 6);
  for (const auto& game : evening.pairings())
    CHECK(game.outcome == records::Outcome{.unplayed = Unplayed::no_show});
}

TEST_CASE("a result on a real board is rated, and can be corrected after the event") {
  Evening evening{{.rated = true}};
  evening.everyone_goes();
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  CHECK(evening.next() == "event_finished");
  CHECK(ladder(evening, evening.red).at(0).id == "p3");
  evening.restart();
  REQUIRE(evening.score(1, Verdict::blue) == "ok");
  const ConnectionId entrant = evening.come_back(evening.players[0]);
  const LadderEntry best = ladder(evening, entrant).at(0);
  CHECK((best.id == "p4" && best.games == 1));
  CHECK(evening.ask(entrant, request::EnterEvent{"e1"}) == "ok");
  CHECK(evening.ask(evening.newcomer(), request::EnterEvent{"e1"}) == "event_finished");
}

TEST_CASE("a correction in a knockout gives the seat to the winner, until the next game begins") {
  Evening evening{{.format = EventFormat::knockout}, 4};
  evening.everyone_goes();
  REQUIRE(evening.next() == "ok");
  for (const int board : {1, 2}) REQUIRE(evening.score(board, Verdict::red) == "ok");
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.score(1, Verdict::blue, 1) == "ok");
  CHECK((evening.pairings().back().seats("p6") && evening.pairings().back().seats("p4")));
  REQUIRE(evening.operate(admin::StartBoards{"e1"}) == "ok");
  CHECK(evening.score(1, Verdict::red, 1) == "next_game_begun");
}

TEST_CASE("a knockout that a forfeit finished runs again when the true winner takes the seat") {
  Evening evening{{.format = EventFormat::knockout}, 4};
  SUBCASE("after a real board") { evening.everyone_goes(); }
  SUBCASE("after a game") {}
  REQUIRE(evening.next() == "ok");
  const auto give = [&](std::size_t index, Verdict verdict) {
    const records::PairingRecord game = evening.pairings().at(index);
    return game.game ? evening.operate(admin::SetResult{*game.game, verdict})
                     : evening.score(game.place.board, verdict, 1);
  };
  REQUIRE((give(0, Verdict::red) == "ok" && give(1, Verdict::red) == "ok"));
  REQUIRE(evening.operate(admin::RemoveEntrant{"e1", "p3"}) == "ok");
  REQUIRE(evening.next() == "ok");
  REQUIRE(give(0, Verdict::red) == "ok");
  CHECK(evening.next() == "event_finished");
  REQUIRE(give(0, Verdict::blue) == "ok");
  CHECK(evening.pairings().back().seats("p6"));
  CHECK(evening.next() == "board_open");
}

TEST_CASE("a Swiss is not given more rounds than its entrants can play") {
  Evening evening{{.rounds = 4}, 4};
  CHECK(evening.next() == "too_many_rounds");
  REQUIRE(evening.operate(admin::ChangeEvent{.event = "e1", .rounds = 3}) == "ok");
  REQUIRE(evening.next() == "ok");
  CHECK(evening.operate(admin::ChangeEvent{.event = "e1", .rounds = 4}) == "too_many_rounds");
}

TEST_CASE("of two who both leave their board neither scores, whoever left first") {
  for (const EventFormat format :
       {EventFormat::swiss, EventFormat::round_robin, EventFormat::knockout}) {
    for (const int entrants : {2, 4}) {
      Evening evening{{.format = format}, entrants};
      evening.everyone_goes();
      REQUIRE(evening.next() == "ok");
      const records::PairingRecord game = evening.pairings().at(0);
      REQUIRE(evening.operate(admin::RemoveEntrant{"e1", game.red}) == "ok");
      CHECK(evening.pairings().at(0).outcome->score.blue.halves == 2);
      REQUIRE(evening.operate(admin::RemoveEntrant{"e1", *game.blue}) == "ok");
      CHECK(evening.pairings().at(0).outcome == records::Outcome{.unplayed = Unplayed::forfeit});
    }
  }
}

TEST_CASE("a round that one of two forfeited does not keep them from being merged") {
  for (const EventFormat format : {EventFormat::swiss, EventFormat::round_robin}) {
    Evening evening{{.format = format}, 4};
    evening.everyone_goes();
    REQUIRE(evening.next() == "ok");
    const std::string first = evening.pairings().at(0).red;
    const std::string second = evening.pairings().at(1).red;
    CHECK(evening.operate(admin::Merge{first, second}) == "share_a_round");
    REQUIRE(evening.operate(admin::RemoveEntrant{"e1", first}) == "ok");
    CHECK(evening.operate(admin::Merge{first, second}) == "ok");
  }
}

TEST_CASE("a latecomer needs an organiser, and in a knockout a free seat") {
  Evening evening{{.format = EventFormat::knockout}, 3};
  REQUIRE(evening.next() == "ok");
  CHECK(evening.ask(evening.red, request::EnterEvent{"e1"}) == "event_begun");
  CHECK(evening.operate(admin::EnterPlayers{"e1", {"p1", "p2"}}) == "draw_is_made");
  CHECK(evening.operate(admin::EnterPlayers{"e1", {"p1"}}) == "ok");
  CHECK(evening.entry(evening.red).fixture->opponent.id == "p3");
}

TEST_CASE("the end of a board's game starts its next") {
  Evening evening{{.games = 2}};
  REQUIRE(evening.next() == "ok");
  evening.game = evening.pairings().at(0).game.value();
  REQUIRE(evening.ask(evening.players[0], "resign") == "ok");
  evening.game = evening.pairings().at(1).game.value();
  CHECK(evening.move(evening.players[1], 17, 22) == "ok");
}

TEST_CASE("only an organiser brings back someone whom one took out") {
  Evening evening{{}, 4};
  SUBCASE("before the first round") {}
  SUBCASE("after it") { REQUIRE(evening.next() == "ok"); }
  REQUIRE(evening.operate(admin::RemoveEntrant{"e1", "p3"}) == "ok");
  evening.restart();
  const ConnectionId pest = evening.come_back(evening.players[0]);
  CHECK(evening.ask(pest, request::EnterEvent{"e1"}) == "taken_out");
  REQUIRE(evening.operate(admin::EnterPlayers{"e1", {"p3", "p1"}}) == "ok");
  REQUIRE(evening.ask(pest, request::LeaveEvent{"e1"}) == "ok");
  CHECK(evening.ask(pest, request::EnterEvent{"e1"}) == "ok");
}

TEST_CASE("someone who was taken out stays out through a merge") {
  Evening evening{{}};
  REQUIRE(evening.operate(admin::RemoveEntrant{"e1", "p3"}) == "ok");
  REQUIRE(evening.operate(admin::Merge{"p3", "p1"}) == "ok");
  CHECK(evening.ask(evening.red, request::EnterEvent{"e1"}) == "taken_out");
}

TEST_CASE("one address may enter half of an event by itself") {
  Evening evening{{.format = EventFormat::round_robin}, 0};
  const auto enter_from = [&](const std::string& address) {
    return evening.ask(evening.newcomer(address), request::EnterEvent{"e1"});
  };
  for (int count = 0; count < max_round_robin_entrants / 2; ++count)
    REQUIRE(enter_from("10.0.0.9") == "ok");
  evening.restart();
  CHECK(enter_from("10.0.0.9") == "address_entrants");
  CHECK(evening.operate(admin::EnterPlayers{"e1", {evening.ids[evening.last_connection]}}) == "ok");
  CHECK(enter_from("10.0.0.10") == "ok");
}

TEST_CASE("a ruling becomes one's own when a merge makes its organiser a player of it") {
  Evening evening{{}};
  const ConnectionId didi = evening.newcomer();
  REQUIRE(evening.operate(admin::Grant{evening.ids[didi]}) == "ok");
  SUBCASE("on a real board") { evening.everyone_goes(); }
  SUBCASE("in a game") {}
  REQUIRE(evening.next() == "ok");
  const auto game = evening.pairings().at(0).game;
  REQUIRE(evening.ask(didi, game ? AnyAdminRequest{admin::SetResult{*game, Verdict::red}}
                                 : admin::ScoreBoard{"e1", 1, Verdict::red}) == "ok");
  REQUIRE(evening.operate(admin::Merge{evening.ids[didi], "p1"}) == "ok");
  CHECK_FALSE(evening.pairings().at(0).outcome->own_ruling);
  REQUIRE(evening.operate(admin::Merge{"p3", "p1"}) == "ok");
  REQUIRE(evening.ask(evening.blue, request::Pairings{"e1"}) == "ok");
  CHECK(evening.heard<PairingsPage>(evening.blue).back().pairings.at(0).own_ruling);
  CHECK((!game || evening.store.games.at(*game).own_ruling));
}

TEST_CASE("only its players are given the id of a hidden rated game") {
  Rig rig{std::string{rated_game} + R"(,"listed":false)"};
  both_move(rig);
  REQUIRE(rig.ask(rig.blue, "resign") == "ok");
  const auto game_shown_to = [&](ConnectionId asker) {
    REQUIRE(rig.ask(asker, request::RatingHistory{rig.ids[rig.red]}) == "ok");
    return rig.heard<RatingHistoryPage>(asker).back().steps.at(0).game;
  };
  CHECK((game_shown_to(rig.red) == rig.game && game_shown_to(rig.blue) == rig.game));
  CHECK_FALSE(game_shown_to(rig.newcomer()));
}

TEST_CASE("a later page of the ladder is as current as the first") {
  Rig rig{rated_game};
  both_move(rig);
  REQUIRE(rig.ask(rig.blue, "resign") == "ok");
  rig.restart();
  const ConnectionId red = rig.come_back(rig.red);
  const auto second_page = [&] {
    REQUIRE(rig.ask(red, request::Ratings{.from = 1}) == "ok");
    return rig.heard<RatingsPage>(red).back().players;
  };
  CHECK(second_page().at(0).name == "Riya");
  rig.ask(rig.connect(), "hello", R"("name":"Mou","token":")" + rig.tokens[rig.blue] + '"');
  CHECK(second_page().at(0).name == "Mou");
  REQUIRE(rig.operate(admin::Ban{rig.ids[rig.blue]}) == "ok");
  CHECK(second_page().empty());
}

TEST_CASE("a paused event stops its clocks and starts no board") {
  Evening evening{{.boards = 1}, 4};
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.operate(admin::PauseEvent{"e1"}) == "ok");
  evening.wait(24h);
  evening.game = evening.pairings().at(0).game.value();
  REQUIRE(evening.ask(evening.players[0], "resign") == "ok");
  CHECK(!evening.pairings().at(1).game);
  REQUIRE(evening.operate(admin::ResumeEvent{"e1"}) == "ok");
  CHECK(evening.pairings().at(1).game);
}

TEST_CASE("a player who takes a new name while being entered is entered under it") {
  Evening evening{{}, 0};
  evening.disk_stalled = true;
  evening.ask(evening.connect(), "hello",
              R"("name":"Mou","token":")" + evening.tokens[evening.red] + '"');
  evening.operate(admin::EnterPlayers{"e1", {"p1"}});
  evening.disk_stalled = false;
  evening.run_effects();
  REQUIRE(evening.ask(evening.blue, request::Standings{"e1"}) == "ok");
  CHECK(evening.heard<StandingsPage>(evening.blue).back().standings.at(0).name == "Mou");
}

TEST_CASE("a name that is used again leads an entrant to the unfinished event") {
  Evening evening{{}};
  REQUIRE(evening.operate(admin::EndEvent{"e1"}) == "ok");
  REQUIRE(evening.operate(admin::CreateEvent{.name = "Friday", .clock = {1min}}) == "ok");
  REQUIRE(evening.ask(evening.red, request::EnterEvent{"friday"}) == "ok");
  CHECK(evening.entry(evening.red).event == "e2");
}

TEST_CASE("the limits on events and entrants are kept") {
  Evening evening{{.format = EventFormat::round_robin}, max_round_robin_entrants};
  CHECK(evening.ask(evening.red, request::EnterEvent{"e1"}) == "event_full");
  const admin::CreateEvent another{.name = "FRIDAY", .clock = {1min}};
  for (int count = 1; count < 16; ++count) REQUIRE(evening.operate(another) == "ok");
  CHECK(evening.operate(another) == "server_events");
  CHECK(evening.ask(evening.red, request::Event{"Friday"}) == "ambiguous_event");
  CHECK(evening.ask(evening.red, request::Event{"e17"}) == "no_such_event");
}

}  // namespace
}  // namespace battisi::test::events
