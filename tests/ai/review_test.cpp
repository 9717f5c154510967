// The review of a game.
#include "ai/review.hpp"

#include <doctest/doctest.h>

#include "ai/guru.hpp"
#include "ai/key_turns.hpp"
#include "ai/lab/planted_blunders.hpp"
#include "ai/lab/planted_mistakes.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/tables.hpp"

namespace battisi::test {
namespace {

std::optional<ai::Remark> review(const Position& position, std::string_view turn,
                                 const std::optional<Result>& result = {}) {
  return ai::Reviewer{{shared_tables(), 5000}}
      .review({.turn = {position.turn, path(turn)}, .before = {position, {}}}, result)
      ->remark;
}

TEST_CASE("a review marks a bead given away, and passes a sound turn") {
  const Position position = *parse_position("_rrr__rrr_.........r..r.......bbbbb_bbb__..._ r 0");
  const auto remark = review(position, "c5-c6");
  REQUIRE(remark);
  CHECK(remark->mistake == ai::Mistake::lost_beads);
  CHECK(remark->beads >= 1);
  CHECK(path_text(remark->line.at(0)).starts_with("c7xc5"));
  CHECK_FALSE(review(position, path_text(remark->better)));
}

TEST_CASE("a review tells a lost game from a lost win") {
  const Position position = drawn(R"(
    .   .   .
      . . .
    . . . . .
    . . . . .
    . r b . .
    . . . . .
    . . . . .
      . . .
    .   .   . )");
  const auto lost_game = review(position, "b5-b4");
  const auto lost_win = review(position, "b5-a5");
  REQUIRE((lost_game && lost_win));
  CHECK(lost_game->mistake == ai::Mistake::lost_game);
  CHECK(lost_win->mistake == ai::Mistake::lost_win);
  CHECK(path_text(lost_win->better) == "b5xd5");
  CHECK(lost_game->grade == ai::Grade::blunder);

  const auto mistake_after = [&](std::optional<Side> winner) {
    return review(position, "b5-b4", Result{winner, Reason::timeout})->mistake;
  };
  CHECK(mistake_after(Side::blue) == ai::Mistake::lost_game);
  CHECK(mistake_after(Side::red) == ai::Mistake::lost_win);
  CHECK(mistake_after(std::nullopt) == ai::Mistake::lost_win);
}

TEST_CASE("no turn loses a game that was hopeless, or that its side did not lose") {
  Random random{3};
  ai::Reviewer reviewer{{.nodes = 2000}};
  ai::Guru guru;
  int lost_in_hopeless_games = 0;
  for (int number = 0; number < 4; ++number) {
    Game game;
    while (!game.state().result()) {
      const auto level = game.state().turn() == Side::red ? ai::Level::easy : ai::Level::medium;
      REQUIRE(!game.play_turn(guru.think({game.state(), level, random.next()}).path));
    }
    for (const PlayedTurn& played : game.turns()) {
      const ai::TurnReview found = *reviewer.review(played, game.state().result());
      const bool is_hopeless = ai::lead_of(played.before.position()) <= -8;
      lost_in_hopeless_games += is_hopeless && found.outlook == -ai::proven_outlook ? 1 : 0;
      if (!found.remark) continue;
      if (found.remark->mistake == ai::Mistake::lost_game)
        CHECK((!is_hopeless && game.state().result()->winner == other(played.turn.side)));
      Game line{played.before.position(), {}};
      REQUIRE(!line.play_turn(played.turn.path));
      CHECK(found.remark->line.empty() == line.state().result().has_value());
      for (const Path& turn : found.remark->line) CHECK(!line.play_turn(turn));
    }
  }
  CHECK(lost_in_hopeless_games > 0);
}

TEST_CASE("a review marks a seal that is opened for good, and passes a step inside it") {
  const Position sealed = *parse_position("_...__..._.rrr.rrrr.r.r.rr.r.r.bb.r_bbb__.b._ b 0");
  const auto kept = *ai::Reviewer{{.nodes = 5000}}.review(
      {.turn = {Side::blue, path("c9-b9")}, .before = {sealed, {}}});
  CHECK((kept.is_held && kept.score == 0 && !kept.remark));
  CHECK_FALSE(review(sealed, "b7-a7"));  // Red cannot stop it from stepping back.
  const auto opened = review(sealed, "c7-d7");
  REQUIRE(opened);
  CHECK(opened->mistake == ai::Mistake::lost_game);
  CHECK(opened->grade == ai::Grade::blunder);
}

TEST_CASE("a review marks beads that are given away outside a seal") {
  const Position sealed = *parse_position("_.rr__rrr_rrrrr..r.rbb..rbbb.rbb.bb_bbb__.bb_ r 11");
  const auto remark = review(sealed, "e5-d6");
  REQUIRE(remark);
  CHECK(remark->mistake == ai::Mistake::lost_beads);
  CHECK(remark->beads == 2);
}

struct RedTurn {
  int lead;
  int outlook;
  std::optional<int> cost{};
};

// Blue makes no mistake. The turns that it gives are numbered among Red's.
ai::KeyTurns key_turns(const std::vector<RedTurn>& reds, std::optional<Side> winner) {
  std::vector<ai::WeighedTurn> turns;
  for (const auto& [lead, outlook, cost] : reds)
    turns.insert(turns.end(), {{Side::red, lead, outlook, cost}, {Side::blue, -lead, -outlook}});
  ai::KeyTurns key = ai::key_turns_of(turns, Result{winner, Reason::timeout});
  if (key.decided) *key.decided /= 2;
  for (std::uint32_t& index : key.worst) index /= 2;
  return key;
}

TEST_CASE("a game is decided by the mistake that was never made good") {
  const std::vector<RedTurn> game{{0, 0},         {0, -90, 90},  // Blue overlooks it,
                                  {0, 0},         {0, -75, 75},  // but not this one.
                                  {-3, -80, 100},                // Red passes up a gift,
                                  {-3, -90, 10},  {-5, -100, 5}};
  CHECK(key_turns(game, Side::blue).decided == 3);
  CHECK(key_turns(game, Side::blue).worst == std::vector<std::uint32_t>{3, 4, 1});
  CHECK_FALSE(key_turns(game, Side::red).decided);
  CHECK_FALSE(key_turns({{0, 0}, {0, -40, 40}, {-1, 5}}, Side::blue).decided);  // Lost on time.
  CHECK(key_turns({{3, 85}, {3, 0, 85}, {0, 0}}, std::nullopt).decided == 1);
  CHECK_FALSE(key_turns({{1, 35}, {1, 0, 35}}, std::nullopt).decided);
}

TEST_CASE("a review opens on a planted blunder, and shows what it loses") {
  const lab::BlundersFound found =
      lab::review_planted_blunders({.review = {.nodes = 1500}, .games = 5, .seed = 7});
  CHECK(found.decided >= 4);
  CHECK(found.punished >= 4);
}

TEST_CASE("a review marks a bead given away in an ending that stays drawn") {
  const Position position = drawn(R"(
    r   .   .
      . . .
    . . . . .
    . . r . .
    . . . . .
    . . b . .
    . . . . .
      . . .
    .   .   . )",
                                  Side::red, 40);
  const auto remark = review(position, "c4-c5");
  REQUIRE(remark);
  CHECK(remark->mistake == ai::Mistake::lost_beads);
  CHECK(remark->beads == 1);
}

TEST_CASE("a review marks nine planted mistakes in ten, and few of master's own turns") {
  const lab::MarksFound found = lab::review_planted_mistakes(
      {lab::parse_entrant("master,nodes=3000"), {.nodes = 3000}, {}, 3, 50, 1});
  REQUIRE(found.passed.of >= 8);
  CHECK(found.hanging.marked >= 0.9 * found.hanging.of);
  CHECK(found.passed.marked >= 0.9 * found.passed.of);
  CHECK(found.own.marked <= 0.02 * found.own.of);
}

TEST_CASE("a turn's review is the same in order, alone, and after a stop at any moment") {
  Random random{8};
  const ai::ReviewSettings settings{.nodes = 3000};
  ai::Reviewer in_order{settings};
  int marks = 0;
  for (const PlayedTurn& played : ai::turns_to_review(random_game(random, {}, 20))) {
    std::optional<ai::TurnReview> resumed;
    for (int allowed = 0; !resumed; ++allowed) {
      resumed =
          in_order.review(played, {}, [polls = 0, allowed]() mutable { return ++polls > allowed; });
      CHECK((allowed > 0 || !resumed));
    }
    const ai::TurnReview alone = *ai::Reviewer{settings}.review(played);
    CHECK(*resumed == alone);
    marks += alone.remark ? 1 : 0;
  }
  CHECK(marks > 0);
}

TEST_CASE("a review scores a turn for the side that played it, and leaves out an open chain") {
  Game game{*parse_position("_rrr__rrr_rr.rrr.rrrr..rbbb.bbbbbbb_bb.__bbb_ b 2"), {}};
  const Path chain = ai::Guru{}.think({game.state(), ai::Level::master, 0, 3000}).path;
  Game unfinished = game;
  REQUIRE_FALSE(unfinished.play({Hop{chain[0], chain[1]}}));
  CHECK(ai::turns_to_review(unfinished).empty());
  REQUIRE_FALSE(game.play_turn(chain));
  CHECK(ai::Reviewer{{.nodes = 3000}}.review(ai::turns_to_review(game).at(0))->score > 100);
}

}  // namespace
}  // namespace battisi::test
