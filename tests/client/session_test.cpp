#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "battisi/engine/random.hpp"
#include "protocol/client/src/event_queue.hpp"
#include "tests/client/stage.hpp"

using namespace battisi;
using namespace battisi::client;
using namespace battisi::client::test;

TEST_CASE("the client returns with its token and keeps the PIN to itself") {
  Stage stage;
  stage.connect();
  stage.say(Ping{});
  stage.next<Pong>();
  stage.cut();
  stage.open();
  const auto hello = stage.next<request::Hello>();
  CHECK(hello.token == "secret");
  CHECK(!hello.pin);
  CHECK(stage.told<Disconnected>().size() == 1);

  SUBCASE("and starts over if the server has forgotten it") {
    stage.say(Error{ErrorCode::bad_token});
    const auto again = stage.next<request::Hello>();
    CHECK(!again.token);
    CHECK(again.pin == "0427");
  }
}

// Later versions may add to the end.
template <class Variant, class... First>
constexpr bool begins_with = []<std::size_t... index>(std::index_sequence<index...>) {
  return (std::is_same_v<std::variant_alternative_t<index, Variant>, First> && ...);
}(std::index_sequence_for<First...>{});

static_assert(begins_with<News, Person, Challenged, ChallengeClosed, Announcement, protocol::Notice,
                          EventState, protocol::Entry>);
static_assert(begins_with<ClubReply, Error, GameState, GamesPage, PlayersPage, RecoveryCode, Done,
                          DoorState, LogPage, ReviewPage, RatingsPage, RatingHistoryPage,
                          EventState, EventsPage, StandingsPage, PairingsPage, protocol::Entry>);
static_assert(
    begins_with<ClubRequest, request::Players, request::Challenge, request::DeclineChallenge,
                request::Recovery, request::Organise, admin::Request, request::Review>);

TEST_CASE("no state or history from a server trips the client, or gives it a false copy") {
  constexpr std::array<std::int64_t, 5> numbers{0, 1, -1, std::numeric_limits<std::int64_t>::min(),
                                                std::numeric_limits<std::int64_t>::max()};
  std::size_t copies = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    Stage stage;
    stage.connect();
    for (int step = 0; step < 60 && !stage.game.state().result(); ++step) {
      REQUIRE(!stage.game.play({random.pick(stage.game.state().legal_hops())}));
      GameState state = stage.state();
      const int lie = random.between(0, 12);
      if (lie == 0) state.seq = random.pick(numbers);
      if (lie == 1) state.ply = random.between(-2, 3);
      if (lie == 2)
        state.last->path.resize(static_cast<std::size_t>(random.between(0, 4)),
                                state.last->path.front());
      if (lie == 3) state.position.mover = 0;
      if (lie == 4) state.rules.capture_target = 1;
      if (lie == 5) std::ranges::reverse(state.last->path);
      stage.say(state);
      if (stage.sent.empty()) continue;
      if (random.between(0, 2) > 0) {
        stage.serve_page();
      } else {
        stage.next<request::History>();
        stage.say(HistoryPage{game_id, state.position, 0, {{*state.last}, {}}}, stage.re);
      }
    }
    for (const auto& [copy] : stage.told<GameChanged>()) {
      CHECK(copy.played.state().position() == copy.state.position);
      CHECK(std::cmp_equal(copy.played.actions().size(), copy.state.ply));
      ++copies;
    }
  }
  CHECK(copies > 1000);
}

TEST_CASE("only passing troubles are retried") {
  for (const ErrorCode code : {ErrorCode::wrong_pin, ErrorCode::locked, ErrorCode::server_full}) {
    Stage stage;
    stage.open();
    stage.say(Error{code});
    CHECK(stage.session.is_closed() == (code != ErrorCode::server_full));
    CHECK(stage.drops.size() == (code == ErrorCode::server_full ? 1 : 0));
  }
}

TEST_CASE("a replaced client fails its requests and stays away") {
  Stage stage;
  stage.connect();
  stage.send(request::Sync{game_id});
  stage.say(Error{ErrorCode::replaced});
  CHECK(std::holds_alternative<Error>(stage.replies.at(0)));
  CHECK(std::get<Closed>(stage.events.back()).refusal->code == ErrorCode::replaced);
}

TEST_CASE("something other than the wanted server is passed over") {
  Stage stage{{.server_id = "s2", .name = "Riya"}};
  stage.connect();
  stage.session.received("SSH-2.0-OpenSSH");
  stage.collect();
  CHECK(stage.drops.size() == 2);
  CHECK(stage.told<Connected>().empty());
}

TEST_CASE("a request that could count twice is not repeated") {
  Stage stage;
  stage.connect();
  stage.send(request::Create{});
  stage.send(request::Sync{game_id});
  stage.cut();
  CHECK(std::get<Error>(stage.replies.at(0)).code == ErrorCode::timeout);
  stage.send(request::Join{});
  stage.connect();
  stage.next<request::Sync>();
  stage.next<request::Join>();
  CHECK(stage.sent.empty());
}

TEST_CASE("requests are bounded, and those that the server could not read are refused") {
  Stage stage;
  stage.connect();
  stage.send(request::Sync{"\xFF"});
  stage.send(request::Sync{std::string(5000, 'A')});
  stage.send(request::Bye{});
  CHECK(stage.replies.size() == 3);
  for (std::size_t count = 0; count <= Outbox::max_waiting; ++count) stage.send(Ping{});
  CHECK(stage.sent.size() == Outbox::max_in_flight);
  CHECK(std::get<Error>(stage.replies.at(3)).code == ErrorCode::rate_limited);
}

TEST_CASE("your move is told once for each seq, and again after an illegal move") {
  Stage stage;
  stage.connect({game_id});
  stage.say(stage.state());
  stage.say(stage.state());
  stage.cut();
  stage.connect({game_id});
  stage.say(stage.state());
  CHECK(stage.told<YourMove>().size() == 1);

  stage.send(request::Move{game_id, 0, 17, 18});
  stage.next<request::Move>();
  stage.say(Error{ErrorCode::illegal_move, "d4 is not empty"}, stage.re);
  stage.say(stage.state());
  CHECK(stage.told<YourMove>().at(1).refusal->message == "d4 is not empty");

  stage.play("c4-c5");
  stage.say(stage.state());
  CHECK(stage.told<YourMove>().size() == 2);
}

TEST_CASE("a move whose reply was lost is repeated under its seq, and not reported as refused") {
  Stage stage;
  stage.connect({game_id});
  stage.say(stage.state());
  stage.send(stage.session.game(game_id)->turn(*parse_path("c4-c5")));
  stage.play("c4-c5");
  stage.cut();
  stage.connect({game_id});
  stage.say(stage.state());
  CHECK(stage.next<request::Turn>().seq == 0);
  stage.say(Error{ErrorCode::stale_seq}, stage.re);
  CHECK(std::get<GameState>(stage.replies.at(0)).seq == 1);
}

TEST_CASE("a repeated move that the server never played is not reported as played") {
  Stage stage;
  stage.connect({game_id});
  stage.say(stage.state());
  stage.send(stage.session.game(game_id)->turn(*parse_path("c4-c5")));
  stage.cut();
  stage.skew = 1;  // The server restarted, and the game was resumed.
  stage.connect({game_id});
  stage.say(stage.state());
  stage.next<request::Turn>();
  stage.say(Error{ErrorCode::stale_seq}, stage.re);
  CHECK(std::get<Error>(stage.replies.at(0)).code == ErrorCode::stale_seq);
  CHECK(stage.told<YourMove>().size() == 2);
}

TEST_CASE("a refusal from what may be another server counts only once no address is left") {
  for (const bool found_elsewhere : {false, true}) {
    Stage stage;
    stage.session.insist_on("s1");
    stage.connect();
    stage.cut();
    stage.open();
    stage.say(Error{ErrorCode::bad_token});
    stage.say(Error{ErrorCode::wrong_pin});
    CHECK((stage.drops.size() == 1 && stage.told<Closed>().empty()));
    stage.cut();
    if (found_elsewhere) stage.connect();
    stage.session.round_failed();
    CHECK(stage.session.is_closed() == !found_elsewhere);
  }
}

TEST_CASE("a player who resigned offline is not asked to move") {
  Stage stage;
  stage.send(request::Resign{"k7qm2x"});
  stage.connect({game_id});
  stage.say(stage.state());
  CHECK(stage.next<request::Resign>().game == game_id);
  CHECK(stage.told<YourMove>().empty());
}

TEST_CASE("a watch is renewed, and only the missed turns are fetched") {
  Stage stage;
  stage.connect();
  stage.send(request::Watch{game_id});
  stage.next<request::Watch>();
  stage.say(stage.state({}), stage.re);
  stage.play("c4-c5");
  stage.say(stage.state({}));
  stage.cut();
  for (const char* turn : {"c6xc4", "c3xc5", "a6-a5"}) stage.play(turn);
  stage.connect();
  stage.next<request::Watch>();
  stage.say(stage.state({}), stage.re);
  CHECK(stage.session.game(game_id) == nullptr);
  CHECK(stage.serve_page(2) == 1);
  CHECK(stage.serve_page(2) == 3);
  CHECK(stage.told<GameChanged>().back().game.played.actions() == stage.game.actions());
}

TEST_CASE("a takeback between two pages starts the fetch again") {
  Stage stage;
  stage.connect({game_id});
  for (const char* turn : {"a4-a5", "e6-e5", "a5-a4"}) stage.play(turn);
  stage.say(stage.state());
  stage.serve_page(2);
  stage.game = {};
  stage.skew = 4;
  for (const char* turn : {"b4-b5", "e6-e5", "b5-b4"}) stage.play(turn);
  stage.say(stage.state());
  stage.serve_page(2);
  CHECK(stage.serve_page() == 0);
  CHECK(stage.session.game(game_id)->played.actions() == stage.game.actions());
}

TEST_CASE("a reply waits until the copy has caught up with it") {
  Stage stage;
  stage.connect();
  stage.play("c4-c5");
  stage.send(request::Join{game_id});
  stage.next<request::Join>();
  stage.say(stage.state(), stage.re);
  CHECK(stage.replies.empty());
  SUBCASE("by a fetch") { stage.serve_page(); }
  SUBCASE("or never will") { stage.say(Error{ErrorCode::replaced}); }
  CHECK(std::get<GameState>(stage.replies.at(0)).ply == 1);
}

TEST_CASE("the copy is whole after any pattern of missed states") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random{seed};
    Stage stage;
    stage.connect({game_id});
    while (!stage.game.state().result()) {
      const State& now = stage.game.state();
      const bool stop = now.can_end_chain() && random.one_in(3);
      REQUIRE(!stage.game.play(stop ? Action::end_chain() : Action{random.pick(now.legal_hops())}));
      if (random.one_in(3)) continue;
      stage.say(stage.state());
      while (!stage.sent.empty()) stage.serve_page(2);
      REQUIRE(stage.session.game(game_id) != nullptr);
      REQUIRE(stage.session.game(game_id)->played.actions() == stage.game.actions());
    }
  }
}

TEST_CASE("a game that vanished, or whose history is wrong, is reported gone") {
  Stage stage;
  stage.connect({game_id});
  stage.play("c4-c5");
  stage.say(stage.state());
  SUBCASE("vanished") {
    stage.cut();
    stage.connect();
    stage.next<request::Sync>();
    stage.say(Error{ErrorCode::no_such_game}, stage.re);
  }
  SUBCASE("wrong") {
    stage.game = {};
    stage.play("a4-a5");
    for (int tries = 0; tries < 3; ++tries) stage.serve_page();
  }
  CHECK(stage.told<GameGone>().size() == 1);
  CHECK(stage.sent.empty());
}

TEST_CASE("a full event queue keeps the moves, and Closed is never used up") {
  EventQueue<Event> queue{2};
  CHECK(!queue.pop(Millis{0}));
  queue.push(YourMove{});
  queue.push(GameChanged{});
  queue.push(Closed{});
  CHECK(std::holds_alternative<YourMove>(*queue.pop({})));
  CHECK(std::holds_alternative<Closed>(*queue.pop({})));
  CHECK(std::holds_alternative<Closed>(*queue.pop({})));
}
