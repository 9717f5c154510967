#include <doctest/doctest.h>

#include "battisi/engine/record.hpp"
#include "battisi/engine/text.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

TEST_CASE("positions, rules and turns survive being written and read") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Rules rules = random_rules(random);
    CHECK(*parse_rules(rules_text(rules)) == rules);
    const Game game = random_game(random, rules, random.between(1, 150));
    CHECK(*parse_position(position_text(game.state().position())) == game.state().position());
    CHECK(*parse_path(path_text(game.last_turn()->path)) == game.last_turn()->path);
  }
}

TEST_CASE("the notation is the documented one") {
  CHECK(position_text(Position::opening()) == "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ r 0");
  CHECK(rules_text({}).empty());
  CHECK(rules_text({.forced_capture = true, .capture_target = 8}) ==
        "forced_capture,capture_target=8");
  CHECK(path_text(*path_from_numbers(std::array{27, 17, 19})) == "c6xc4xe4");
  CHECK(path_text(*path_from_numbers(std::array{1, 2})) == "b1-c1");
}

TEST_CASE("a turn is read as people type it") {
  for (const char* text : {"c4-c5", "C4 c5", "c4c5", "17 22", " c4 - 22\r\n", "17,22"}) {
    CHECK(path_text(path(text)) == "c4-c5");
  }
  for (const char* text :
       {"", "c4", "a1-a2", "c4-c10", "f4-f5", "c0-c1", "1722", "c4-c", "c4-c5!"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_path(text));
  }
}

TEST_CASE("bad notation is refused with its cause") {
  const auto why = [](std::string_view text) { return parse_position(text).error().message; };
  CHECK(why("_rrr r 0") == "a position has 45 cells, not 4");
  CHECK(why("rrrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ r 0") ==
        "cell 0 of the position must be _, not 'r'");
  CHECK(why("_rrr__rrr_rrrrrrrrrrr....bbbbbbbbbb_bbb__bbb_ r 0") ==
        "the position has 17 red beads; a side has 16 at most");
  CHECK(why("_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ r -1") ==
        "the position's quiet must be from 0 to 200, not '-1'");
  CHECK(parse_rules("draw_turns=1").error().message ==
        "in 'draw_turns=1', draw_turns must be a number from 2 to 200");
  CHECK(parse_rules("forced_captures")
            .error()
            .message.starts_with("'forced_captures' is not a rule"));
}

TEST_CASE("quoted input is short, valid UTF-8 and harmless at a terminal") {
  CHECK(excerpt("a\x1b[2J\n\xff\xed\xa0\x80") == "'a?[2J" + std::string(5, '?') + "'");
  CHECK(excerpt(std::string(63, 'a') + "রি") == "'" + std::string(63, 'a') + "...'");
  CHECK(printable("রিয়া क्ष\u200dत्र 🎲") == "রিয়া क्ष\u200dत्र 🎲");
}

TEST_CASE("a record has tags, then numbered turns") {
  Record record{.tags = {{"Red", "Riya \"R\\\""}},
                .game = {Position::opening(), {.forced_capture = true}}};
  for (const char* turn : {"c4-c5", "c6xc4", "c3xc5"})
    REQUIRE_FALSE(record.game.play_turn(path(turn)));
  record.result = Result{Side::red, Reason::resigned};
  CHECK(record_text(record) == R"([Red "Riya \"R\\\""]
[Result "1-0"]
[Reason "resigned"]
[Rules "forced_capture"]

1. c4-c5 c6xc4 2. c3xc5 1-0
)");
}

}  // namespace
}  // namespace battisi::test
