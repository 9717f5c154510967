// The rules, case by case. Row 1 is at the top and column a at the left.
#include <doctest/doctest.h>

#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

Position fork() {
  return drawn(R"(
    .   .   .
      . . .
    r . . . .
    . . . . .
    r b . b .
    . . . . .
    . . . . .
      . . .
    .   b   . )");
}

Violation refusal(const State& state, Action action) {
  return state.after(action).error().violation;
}

State played(const Position& position, const Rules& rules, std::string_view turn) {
  Game game{position, rules};
  REQUIRE_FALSE(game.play_turn(path(turn)));
  return game.state();
}

TEST_CASE("the board has 37 points, 76 connections and 112 directed jumps") {
  int ends = 0;
  int jumps = 0;
  for (const Point point : PointsOf{all_points}) {
    ends += count(neighbours(point));
    jumps += count(jumpable_from(point));
  }
  CHECK(count(all_points) == 37);
  CHECK(ends == 2 * 76);
  CHECK(jumps == 112);
}

TEST_CASE("a wing's side continues the square's diagonal") {
  const Position position = drawn(R"(
    r   .   .
      b . .
    . . . . .
    . . . b .
    . . . . .
    . . . . .
    . . . . .
      . . .
    .   .   . )");
  CHECK(played(position, {}, "b1xc3xe5").result() == Result{Side::red, Reason::captured_all});
}

TEST_CASE("a refusal names the rule that was broken") {
  const State opening;
  CHECK(refusal(opening, hop("c5-c6")) == Violation::no_bead);
  CHECK(refusal(opening, hop("c6-c5")) == Violation::enemy_bead);
  CHECK(refusal(opening, hop("c4-d5")) == Violation::not_along_a_line);
  CHECK(refusal(opening, hop("c4-c4")) == Violation::not_along_a_line);
  CHECK(refusal(opening, hop("c3-c4")) == Violation::occupied);
  CHECK(refusal(opening, hop("c3xc5")) == Violation::nothing_to_jump);
  CHECK(refusal(opening, Action::end_chain()) == Violation::no_open_chain);
  CHECK(opening.actions_of(path("c4-c5-c4")).error().violation == Violation::turn_already_over);
  CHECK(opening.actions_of({}).error().violation == Violation::path_too_short);
  CHECK(path_from_numbers(std::array{17, 44}).error().message == "44 is not a point of the board");
  CHECK(opening.after(hop("c4-d5")).error().message ==
        "c4 to d5 is not one step or jump along a line");
}

TEST_CASE("in an open chain only that bead moves, and only by jumping") {
  const State open = *State{fork(), {}}.after(hop("a5xc5"));
  CHECK(open.chain() == Point::from_number(22));
  CHECK(open.turn() == Side::red);
  CHECK(open.legal_hops() == std::vector{*hop("c5xe5").hop});
  CHECK(refusal(open, hop("a3-a4")) == Violation::other_bead_in_chain);
  CHECK(refusal(open, hop("c5-c6")) == Violation::step_in_chain);
  CHECK(open.after(Action::end_chain())->turn() == Side::blue);
  CHECK(open.after(hop("c5xe5"))->turn() == Side::blue);
}

TEST_CASE("forced_capture and forced_chain are independent") {
  const State must_jump{fork(), {.forced_capture = true}};
  CHECK(refusal(must_jump, hop("a3-a4")) == Violation::capture_is_forced);
  CHECK(must_jump.after(hop("a5xc5"))->can_end_chain());

  const State must_finish{fork(), {.forced_chain = true}};
  CHECK(must_finish.after(hop("a3-a4")));
  CHECK(refusal(*must_finish.after(hop("a5xc5")), Action::end_chain()) ==
        Violation::chain_is_forced);
  CHECK(must_finish.actions_of(path("a5xc5")).error().violation == Violation::chain_is_forced);
}

TEST_CASE("a chain may end on its own start") {
  const Position position = drawn(R"(
    .   .   .
      . . .
    r b . . .
    . b b . .
    . . . . .
    . . . . .
    . . . . .
      . . .
    .   b   . )");
  const State after = played(position, {}, "a3xc3xc5xa3");
  CHECK(after.position().beads(Side::red) == position.beads(Side::red));
  CHECK(count(after.position().beads(Side::blue)) == 1);
}

TEST_CASE("reaching the capture target ends the turn at once, even in a forced chain") {
  const Position position = drawn(R"(
    r   r   .
      . . .
    . . . . .
    . . . . .
    r b . b .
    . . . . .
    . . . . .
      . . .
    .   b   . )");
  const State after = played(position, {.forced_chain = true, .capture_target = 14}, "a5xc5");
  CHECK(after.result() == Result{Side::red, Reason::capture_target});
  CHECK(after.legal_hops().empty());
  CHECK(refusal(after, hop("c5xe5")) == Violation::game_over);
}

TEST_CASE("a blocked side loses, even on the turn that would draw") {
  const Position position = drawn(R"(
    .   .   .
      . . .
    . . . . .
    . . . . .
    . . . . .
    . . r . .
    . . . . .
      r . .
    b   r   r )",
                                  Side::red, 49);
  CHECK(played(position, {}, "c6-c7").result() == Result{Side::red, Reason::blocked});
  CHECK(played(position, {}, "c6-c5").result() == Result{std::nullopt, Reason::no_captures});
  CHECK(played(position, {.stall = Stall::count}, "c6-c5").result() ==
        Result{Side::red, Reason::more_beads});
}

TEST_CASE("a jump resets quiet at once, and equal beads draw under stall=count") {
  Position position = fork();
  position.quiet = 49;
  CHECK(State{position, {}}.after(hop("a5xc5"))->position().quiet == 0);
  CHECK_FALSE(played(position, {}, "a5xc5").result());

  Position level = Position::opening();
  level.quiet = 49;
  CHECK(played(level, {.stall = Stall::count}, "c4-c5").result() ==
        Result{std::nullopt, Reason::no_captures});
}

}  // namespace
}  // namespace battisi::test
