// What the Guru is asked beside its turns: whether it takes a draw, and reviews.
#include "server/referee/guru/reviews.hpp"
#include "tests/referee/rig.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using protocol::ReviewPage;
using referee::Reviews;

constexpr std::string_view a_draw = R"("kind":"draw")";

void judge_draw(Rig& rig, bool takes) {
  REQUIRE(rig.searches.back().offered_a_draw == Side::blue);
  rig.referee->searched(rig.now, rig.searches.back().id, {.takes_draw = takes});
  rig.run_effects();
}

// Both sides step to and fro, and then one resigns.
protocol::GameId finished_game(Rig& rig, int turns) {
  const ConnectionId player = rig.newcomer();
  REQUIRE(rig.ask(player, "create", R"("opponent":"self")") == "ok");
  rig.game = rig.seen[player].game;
  constexpr std::array<std::pair<int, int>, 4> steps{{{19, 24}, {25, 20}, {24, 19}, {20, 25}}};
  for (std::size_t turn = 0; std::cmp_less(turn, turns); ++turn)
    REQUIRE(rig.move(player, steps[turn % 4].first, steps[turn % 4].second) == "ok");
  REQUIRE(rig.ask(player, "resign") == "ok");
  return rig.game;
}

std::string ask_review(Rig& rig, ConnectionId asker, const protocol::GameId& game,
                       std::uint32_t from = 0) {
  return rig.ask(asker, protocol::request::Review{game, from});
}

ReviewPage review_page(Rig& rig, ConnectionId asker, const protocol::GameId& game,
                       std::uint32_t from = 0) {
  REQUIRE(ask_review(rig, asker, game, from) == "ok");
  return rig.heard<ReviewPage>(asker).back();
}

// Each turn's score is its number. Gives the length of the game.
std::size_t answer_review(Rig& rig) {
  REQUIRE(rig.reviews.size() == 1);
  const referee::StartReview asked = rig.reviews.front();
  rig.reviews.pop_front();
  std::vector<protocol::ReviewedTurn> turns;
  while (turns.size() < asked.turns)
    turns.push_back({.score = static_cast<int>(asked.from + turns.size())});
  rig.referee->reviewed(rig.now, {turns});
  rig.run_effects();
  return asked.game->turns().size();
}

TEST_CASE("the reply to a draw waits for the Guru, who is asked once in each position") {
  Rig rig{R"("level":"easy","pace_ms":0)"};
  CHECK(rig.ask(rig.red, "offer", a_draw).empty());
  judge_draw(rig, false);
  CHECK(rig.outcome_for(rig.red) == "guru_plays_on");
  CHECK(rig.ask(rig.red, "offer", a_draw) == "not_allowed");
  CHECK(rig.searches.size() == 1);

  REQUIRE(rig.ask(rig.red, "offer", R"("kind":"pause")") == "ok");
  CHECK(rig.ask(rig.red, "offer", a_draw).empty());
  judge_draw(rig, true);
  CHECK(rig.seen[rig.red].result == Result{std::nullopt, Reason::agreed});
}

TEST_CASE("a search that fails is no judgement on a draw") {
  Rig rig{R"("level":"easy")"};
  rig.ask(rig.red, "offer", a_draw);
  rig.answer_search({});
  CHECK(rig.outcome_for(rig.red) == "internal");
  CHECK(rig.ask(rig.red, "offer", a_draw).empty());
}

TEST_CASE("a draw whose seq was right when it was read is judged, though the Guru moves") {
  const std::string at_first = std::string{a_draw} + R"(,"seq":1)";
  Rig rig{R"("level":"easy","pace_ms":0)"};
  rig.move(rig.red, 17, 22);
  const referee::SearchId turn = rig.searches.back().id;
  const auto guru_moves = [&] {
    rig.referee->searched(rig.now, turn, {path("c6xc4")});
    rig.run_effects();
  };
  SUBCASE("while it is judged") {
    rig.ask(rig.red, "offer", at_first);
    guru_moves();
    judge_draw(rig, true);
  }
  SUBCASE("while it waits behind another request") {
    rig.read(rig.red, "offer", at_first);
    guru_moves();
    rig.ask(rig.red, "offer", at_first);
  }
  judge_draw(rig, false);
  CHECK(rig.outcome_for(rig.red) == "guru_plays_on");
  CHECK(rig.ask(rig.red, "offer", at_first) == "stale_seq");
}

TEST_CASE("a draw is judged afresh if the Guru moves meanwhile, and not at all for one who left") {
  Rig rig{R"("level":"easy","pace_ms":0)"};
  rig.move(rig.red, 19, 24);
  const referee::SearchId turn = rig.searches.back().id;
  rig.ask(rig.red, "offer", a_draw);
  rig.referee->searched(rig.now, turn, {{*Point::from_number(25), *Point::from_number(20)}});
  rig.wait(1s);
  judge_draw(rig, true);
  CHECK(rig.outcome_for(rig.red).empty());
  CHECK(rig.searches.back().game.turns().size() == 2);

  const ConnectionId again = rig.come_back(rig.red);
  judge_draw(rig, true);
  CHECK(rig.seen[again].status == protocol::Status::playing);
}

TEST_CASE("a review is paged as it grows, shared, and kept") {
  Rig rig;
  CHECK(ask_review(rig, rig.red, rig.game) == "not_finished");
  CHECK(ask_review(rig, rig.red, "ZZZZZZ") == "unknown_game");
  const protocol::GameId game = finished_game(rig, 30);
  ReviewPage page = review_page(rig, rig.red, game);
  CHECK((!page.done && page.turns.empty() && page.next == 0));
  answer_review(rig);
  page = review_page(rig, rig.blue, game, 3);
  CHECK((!page.done && page.turns.size() == 5 && page.turns[0].score == 3 && page.next == 8));
  for (int portion = 0; portion < 3; ++portion) answer_review(rig);
  page = review_page(rig, rig.red, game);
  CHECK((page.done && page.turns.size() == ReviewPage::most_turns && page.next == 24));
  rig.wait(Reviews::kept_for - 1s);
  const ConnectionId late = rig.newcomer();
  page = review_page(rig, late, game, 24);
  CHECK((page.done && page.turns.size() == 6 && page.turns[5].score == 29 && !page.next));
  CHECK(review_page(rig, late, game, 4'294'967'295).turns.empty());
  CHECK(rig.reviews.empty());
  rig.wait(Reviews::kept_for);
  CHECK_FALSE(review_page(rig, late, game).done);
}

TEST_CASE("a page of long marks is shorter, and the key turns come once the review is done") {
  Rig rig;
  const protocol::GameId game = finished_game(rig, 16);
  review_page(rig, rig.red, game);
  protocol::ReviewedTurn marked{.mistake = protocol::Mistake::lost_game, .better = path("c4-c5")};
  marked.line = std::vector(8, path("c3xc5xe5xe7xc7"));
  const protocol::KeyTurns key{3, {3, 1}};
  for (const bool is_last : {false, true}) {
    CHECK_FALSE(review_page(rig, rig.red, game).key_turns);
    CHECK(rig.reviews.at(0).earlier.has_value() == is_last);
    CHECK(rig.reviews.at(0).result->reason == Reason::resigned);
    rig.reviews.pop_front();
    rig.referee->reviewed(rig.now, {std::vector(8, marked), key});
    rig.run_effects();
  }
  const ReviewPage page = review_page(rig, rig.red, game);
  CHECK(page.key_turns == key);
  CHECK(page.next == ReviewPage::most_bytes / marked.size_bound());
}

TEST_CASE("a review that nobody asks for stops, and goes on from there") {
  Rig rig;
  const protocol::GameId game = finished_game(rig, 20);
  review_page(rig, rig.red, game);
  rig.wait(Reviews::wanted_for);
  answer_review(rig);
  CHECK(rig.reviews.empty());
  CHECK(review_page(rig, rig.red, game).next == 8);
  CHECK(rig.reviews.at(0).from == 8);

  rig.referee->reviewed(rig.now, {});
  CHECK(ask_review(rig, rig.red, game) == "internal");
}

TEST_CASE("one player's many reviews get no more of the Guru than another's one") {
  Rig rig;
  std::array<protocol::GameId, 4> games;
  for (protocol::GameId& game : games) game = finished_game(rig, 40);
  const protocol::GameId shorter = finished_game(rig, 32);
  for (std::size_t each = 0; each < 3; ++each) review_page(rig, rig.red, games[each]);
  CHECK(ask_review(rig, rig.red, games[3]) == "player_reviews");
  review_page(rig, rig.blue, shorter);
  review_page(rig, rig.red, shorter);  // Sharing one costs nothing.
  for (int portion = 0; portion < 8; ++portion)
    CHECK(answer_review(rig) == (portion % 2 == 0 ? 40 : 32));
  while (!rig.reviews.empty()) answer_review(rig);
  CHECK(ask_review(rig, rig.red, games[3]) == "ok");
}

TEST_CASE("reviews are limited for an address and for the server, and the stalest is forgotten") {
  Rig rig;
  const protocol::GameId first = finished_game(rig, 1);
  review_page(rig, rig.red, first);
  answer_review(rig);
  rig.wait(1s);
  const auto ask_from = [&](const std::string& address) {
    const protocol::GameId game = finished_game(rig, 1);
    return ask_review(rig, rig.newcomer(address), game);
  };
  for (std::size_t count = 0; count < Reviews::most_under_way; ++count) {
    if (count == Reviews::most_of_address) CHECK(ask_from("10.0.0.7") == "address_reviews");
    REQUIRE(ask_from(count < Reviews::most_of_address ? "10.0.0.7" : "127.0.0.1") == "ok");
  }
  CHECK(ask_from("10.0.0.8") == "server_reviews");
  while (!rig.reviews.empty()) answer_review(rig);
  for (std::size_t count = Reviews::most_under_way; count < Reviews::most_kept; ++count)
    REQUIRE(ask_from("127.0.0.1") == "ok");
  CHECK_FALSE(review_page(rig, rig.red, first).done);
}

TEST_CASE("nobody who sits in a strict game gets a review") {
  Rig rig{R"("strict":true,"clock":{"base_ms":60000})"};
  const protocol::GameId game = finished_game(rig, 2);
  CHECK(ask_review(rig, rig.red, game) == "in_strict_game");
}

}  // namespace
}  // namespace battisi::test
