// Events on real boards, results that are taken back, and changes to an event that is under way.
#include "server/scoring/standings.hpp"
#include "tests/club/evening.hpp"

namespace battisi::test::events {
namespace {

const records::EventRecord& stored(const Rig& rig, int event = 1) {
  return rig.store.scores.events.at(records::EventId{event});
}

std::string reopen(Rig& rig, int board, std::optional<int> round = {}) {
  return rig.operate(admin::ReopenBoard{"e1", board, round});
}

std::string forfeit(Rig& rig, int board, Verdict verdict) {
  return rig.operate(
      admin::ScoreBoard{.event = "e1", .board = board, .result = verdict, .forfeit = true});
}

std::map<std::string, int> ratings_of(Rig& rig) {
  std::map<std::string, int> ratings;
  for (const LadderEntry& each : ladder(rig, rig.newcomer())) ratings[each.id] = each.rating;
  return ratings;
}

ConnectionId follower_of(Rig& rig) {
  const ConnectionId wall = rig.newcomer();
  REQUIRE(rig.ask(wall, request::Events{.follow = true}) == "ok");
  return wall;
}

// Since the last call.
std::vector<EventState> news_for(Rig& rig, ConnectionId follower) {
  rig.wait(1s);
  std::vector<EventState> news = rig.heard<EventState>(follower);
  rig.messages[follower].clear();
  return news;
}

TEST_CASE("no game starts on real boards, so nothing scores them") {
  Evening evening{{.auto_break = 5s, .real_boards = true}, 4};
  REQUIRE(evening.next() == "ok");
  CHECK(evening.operate(admin::StartBoards{"e1"}) == "real_boards");
  CHECK(evening.operate(admin::EnterPlayers{"e1", {"guru:easy"}}) == "real_boards");
  CHECK(evening.entry(evening.players[0]).real_boards == true);
  evening.wait(24h);
  evening.restart();
  evening.wait(24h);
  CHECK(std::ranges::all_of(evening.pairings(), &records::PairingRecord::is_waiting));
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  REQUIRE(evening.score(2, Verdict::draw) == "ok");
  evening.wait(5s);
  CHECK(stored(evening).round() == 2);
}

TEST_CASE("a real board waits for its result, whoever leaves") {
  Evening evening{{.real_boards = true}};
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.ask(evening.players[0], request::LeaveEvent{"e1"}) == "ok");
  REQUIRE(evening.operate(admin::RemoveEntrant{"e1", "p4"}) == "ok");
  CHECK(evening.pairings().at(0).is_waiting());
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  REQUIRE(reopen(evening, 1) == "ok");
  CHECK(std::ranges::none_of(stored(evening).entrants, &records::EntrantRecord::is_present));
}

TEST_CASE("the bye of a round that was given up counts again once that round does") {
  const auto points_of_bye = [](Evening& evening) {
    const auto& bye = evening.pairings().at(2);
    const auto standings = scoring::standings_of(stored(evening));
    const Points points = std::ranges::find(standings, bye.red, &Standing::id)->points;
    CHECK(scoring::shown_pairing(stored(evening), bye).score->red == points);
    return points.halves;
  };
  for (const bool real_boards : {true, false}) {
    Evening evening{{.rounds = 3, .real_boards = real_boards}, 5};
    REQUIRE(evening.next() == "ok");
    const admin::EndEvent end{.event = "e1", .abort_games = true};
    REQUIRE(evening.operate(end) == "ok");
    CHECK(points_of_bye(evening) == 0);
    REQUIRE(evening.operate(admin::ChangeEvent{.event = "e1", .rounds = 3}) == "ok");
    CHECK(points_of_bye(evening) == 2);
    REQUIRE(evening.operate(end) == "ok");
    CHECK(points_of_bye(evening) == 0);
    REQUIRE(evening.score(1, Verdict::draw) == "ok");
    CHECK(points_of_bye(evening) == 2);
  }
}

TEST_CASE("calling a knockout's games off does not make a winner of whoever had the bye") {
  Evening evening{{.format = EventFormat::knockout}, 3};
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.operate(admin::EndEvent{.event = "e1", .abort_games = true}) == "ok");
  for (const Standing& each : scoring::standings_of(stored(evening))) CHECK(each.rank == 1);
  CHECK(!scoring::shown_pairing(stored(evening), evening.pairings().at(0)).winner);
}

TEST_CASE("beads are no tie-break on real boards") {
  const Evening evening{{.real_boards = true}};
  CHECK(scoring::tie_breaks_of(stored(evening).header) ==
        std::vector<std::string>{"buchholz", "sonneborn_berger"});
}

TEST_CASE("taking back a second absence takes back the withdrawal") {
  Evening evening{{.rounds = 4, .real_boards = true}, 6};
  const auto score_against_p3 = [&] {
    REQUIRE(evening.next() == "ok");
    int board = 0;
    for (const auto& game : std::vector{evening.pairings()}) {
      if (game.outcome) continue;
      if (game.seats("p3")) board = game.place.board;
      const Verdict verdict = game.red == "p3" ? Verdict::blue : Verdict::red;
      REQUIRE(evening.operate(admin::ScoreBoard{
                  "e1", game.place.board, verdict, {}, {}, game.seats("p3")}) == "ok");
    }
    return board;
  };
  score_against_p3();
  const int board = score_against_p3();
  CHECK(!evening.entry(evening.players[0]).entered);
  REQUIRE(reopen(evening, board) == "ok");
  CHECK(evening.entry(evening.players[0]).entered);
}

TEST_CASE("only real boards need no clock, and an event moves between them and screens") {
  Rig rig;
  CHECK(rig.operate(admin::CreateEvent{.name = "Cup"}) == "bad_field");
  REQUIRE(rig.operate(admin::CreateEvent{.name = "Cup", .real_boards = true}) == "ok");
  REQUIRE(rig.operate(admin::EnterPlayers{"e1", {"p1", "p2"}}) == "ok");
  REQUIRE(rig.operate(admin::NextRound{"e1"}) == "ok");
  REQUIRE(rig.operate(admin::ChangeEvent{.event = "e1", .real_boards = false}) == "ok");
  CHECK(stored(rig).pairings.at(0).is_in_play());
  CHECK(rig.operate(admin::ChangeEvent{.event = "e1", .real_boards = true}) == "board_in_play");
}

TEST_CASE("taking a result back takes back its ratings, and a forfeit has none") {
  Evening evening{{.rated = true, .real_boards = true}, 4};
  REQUIRE(evening.next() == "ok");
  CHECK(reopen(evening, 1) == "no_result");
  REQUIRE(evening.score(2, Verdict::red) == "ok");
  const auto before = ratings_of(evening);
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  const auto after = ratings_of(evening);
  CHECK((before.size() == 2 && after.size() == 4));
  REQUIRE(reopen(evening, 1) == "ok");
  CHECK(ratings_of(evening) == before);
  CHECK(forfeit(evening, 1, Verdict::draw) == "bad_field");
  REQUIRE(forfeit(evening, 1, Verdict::red) == "ok");
  CHECK(evening.pairings().at(0).outcome->unplayed == Unplayed::no_show);
  CHECK(ratings_of(evening) == before);
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  CHECK(ratings_of(evening) == after);
  REQUIRE(forfeit(evening, 1, Verdict::blue) == "ok");
  evening.restart();
  CHECK(ratings_of(evening) == before);
  REQUIRE(evening.next() == "ok");
  CHECK(reopen(evening, 1, 1) == "round_over");
}

TEST_CASE("taking back the last result makes an event run again, without those banned since") {
  Evening evening{{.rounds = 1}, 4};
  evening.everyone_goes();
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  REQUIRE(evening.score(2, Verdict::red) == "ok");
  const records::EntrantId banned = evening.pairings().at(1).red;
  REQUIRE(evening.operate(admin::Ban{banned}) == "ok");
  evening.restart();
  CHECK(reopen(evening, 2) == "player_banned");
  REQUIRE(reopen(evening, 1) == "ok");
  CHECK(!stored(evening).header.finished);
  CHECK(!stored(evening).find_entrant(banned)->is_present());
  REQUIRE(evening.score(1, Verdict::blue) == "ok");
  CHECK(stored(evening).header.finished);
}

TEST_CASE("opening a forfeited board brings back whoever was taken out") {
  Evening evening{{.format = EventFormat::knockout, .games = 2}};
  evening.drop(evening.players[1]);
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.operate(admin::RemoveEntrant{"e1", "p3"}) == "ok");
  REQUIRE(stored(evening).header.finished);
  REQUIRE(reopen(evening, 1) == "ok");
  CHECK(std::ranges::all_of(evening.pairings(), &records::PairingRecord::is_waiting));
  CHECK(evening.entry(evening.players[0]).entered);
}

TEST_CASE("a board that nobody came to can be opened again, and waits for its players") {
  Evening evening{{}, 4};
  evening.everyone_goes();
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.operate(admin::StartBoards{"e1"}) == "ok");
  CHECK(reopen(evening, 1) == "board_in_play");
  const GameId played = evening.pairings().at(1).game.value();
  REQUIRE(evening.operate(admin::SetResult{played, Verdict::red}) == "ok");
  CHECK(reopen(evening, 2) == "was_played");
  evening.wait(1h);
  const GameId missed = evening.pairings().at(0).game.value();
  REQUIRE(reopen(evening, 1) == "ok");
  REQUIRE(evening.operate(admin::SetResult{missed, Verdict::red}) == "ok");
  evening.wait(1h);
  CHECK(evening.pairings().at(0).is_waiting());
  for (const ConnectionId player : evening.players) evening.come_back(player);
  CHECK(evening.pairings().at(0).is_in_play());
}

TEST_CASE("an event can be ended with its games aborted, and a refusal names their boards") {
  Evening evening{{}, 4};
  REQUIRE(evening.next() == "ok");
  evening.restart();
  REQUIRE(evening.operate(admin::EndEvent{"e1"}) == "board_in_play");
  CHECK(evening.errors[evening.latest_operator].message == "boards 1, 2 are in play");
  REQUIRE(evening.operate(admin::EndEvent{"e1", true}) == "ok");
  CHECK(stored(evening).header.finished);
  for (const auto& game : evening.pairings()) {
    CHECK(game.outcome.value().score == Score{});
    CHECK(evening.store.games.at(*game.game).result->is_aborted());
  }
}

TEST_CASE("the second board of a player in two events waits for the first") {
  Evening evening{{}};
  REQUIRE(evening.operate(admin::CreateEvent{.name = "Other", .clock = {1h}}) == "ok");
  const ConnectionId third = evening.newcomer();
  REQUIRE(evening.operate(admin::EnterPlayers{"e2", {"p3", evening.ids[third]}}) == "ok");
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.operate(admin::NextRound{"e2"}) == "ok");
  REQUIRE(evening.operate(admin::StartBoards{"e2"}) == "ok");
  REQUIRE(evening.ask(third, request::Pairings{"e2"}) == "ok");
  const Pairing waiting = evening.heard<PairingsPage>(third).back().pairings.at(0);
  CHECK((!waiting.game && waiting.busy == std::vector{Side::red}));
  REQUIRE(evening.operate(admin::SetResult{*evening.pairings().at(0).game, Verdict::red}) == "ok");
  CHECK(stored(evening, 2).pairings.at(0).is_in_play());
}

TEST_CASE("a new name reaches an event's games, and a Swiss takes another number of rounds") {
  Evening evening{{.rounds = 3}, 4};
  const auto set_rounds = [&](int rounds) {
    return evening.operate(admin::ChangeEvent{.event = "e1", .rounds = rounds});
  };
  REQUIRE(evening.next() == "ok");
  CHECK(evening.operate(admin::ChangeEvent{"e1", "e7"}) == "bad_field");
  REQUIRE(evening.operate(admin::ChangeEvent{"e1", " Saturday "}) == "ok");
  CHECK(evening.seen[evening.players[0]].kind.event->name == "Saturday");
  CHECK(evening.entry(evening.players[0]).name == "Saturday");
  for (const auto& game : std::vector{evening.pairings()})
    REQUIRE(evening.operate(admin::SetResult{*game.game, Verdict::red}) == "ok");
  REQUIRE(set_rounds(1) == "ok");
  CHECK(stored(evening).header.finished);
  REQUIRE(set_rounds(2) == "ok");
  REQUIRE(evening.next() == "ok");
  CHECK(set_rounds(1) == "bad_field");
}

TEST_CASE("one event at most is pinned, and followers hear of both") {
  Evening evening{{}};
  REQUIRE(evening.operate(admin::CreateEvent{.name = "Other", .real_boards = true}) == "ok");
  REQUIRE(evening.operate(admin::EndEvent{"e1"}) == "ok");
  REQUIRE(evening.operate(admin::ChangeEvent{.event = "e1", .pinned = true}) == "ok");
  evening.restart();
  const ConnectionId wall = follower_of(evening);
  REQUIRE(evening.operate(admin::ChangeEvent{.event = "e2", .pinned = true}) == "ok");
  CHECK(news_for(evening, wall).size() == 2);
  REQUIRE(evening.ask(wall, request::Events{.pinned = true}) == "ok");
  const std::vector<EventState> pinned = evening.heard<EventsPage>(wall).back().events;
  CHECK((pinned.size() == 1 && pinned.at(0).event == "e2"));
}

TEST_CASE("an event without a result can be deleted, and its id is not given again") {
  Evening evening{{.real_boards = true}, 3};
  const ConnectionId wall = follower_of(evening);
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  CHECK(evening.operate(admin::DeleteEvent{"e1"}) == "has_results");
  REQUIRE(reopen(evening, 1) == "ok");
  REQUIRE(evening.operate(admin::DeleteEvent{"e1"}) == "ok");
  CHECK(news_for(evening, wall).back().deleted == true);
  const Entry last = evening.entry(evening.players[0]);
  CHECK((last.deleted == true && !last.entered && last.status == EventStatus::finished));
  CHECK(evening.ask(wall, request::Event{"e1"}) == "no_such_event");
  evening.restart();
  CHECK(evening.next() == "no_such_event");
  REQUIRE(evening.operate(admin::CreateEvent{.name = "Other", .real_boards = true}) == "ok");
  CHECK(evening.done().event == "e2");
}

TEST_CASE("whatever changes a finished event is pushed, even once it has left memory") {
  Evening evening{{.real_boards = true}};
  REQUIRE(evening.next() == "ok");
  REQUIRE(evening.score(1, Verdict::red) == "ok");
  bool is_in_memory = false;
  SUBCASE("in memory") { is_in_memory = true; }
  SUBCASE("on disk") {}
  const auto check_is_pushed = [&](const AnyAdminRequest& change) {
    evening.restart();
    const ConnectionId wall = follower_of(evening);
    if (is_in_memory) REQUIRE(evening.ask(wall, request::Standings{"e1"}) == "ok");
    CHECK(news_for(evening, wall).empty());
    REQUIRE(evening.operate(change) == "ok");
    CHECK(news_for(evening, wall).size() == 1);
  };
  check_is_pushed(admin::ScoreBoard{"e1", 1, Verdict::blue});
  check_is_pushed(admin::ChangeEvent{"e1", "Saturday"});
  check_is_pushed(admin::Rename{"p3", "Mou"});
  check_is_pushed(admin::Merge{"p4", "p1"});
}

}  // namespace
}  // namespace battisi::test::events
