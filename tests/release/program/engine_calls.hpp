// Every function and constant of the engine, called as a program would.
#pragma once

#include <sstream>

#include "engine_types.hpp"

namespace released::engine_calls {

using namespace battisi;

constexpr Point at(int number) { return *Point::from_number(number); }
constexpr Position opening = Position::opening();
constexpr Position offered = opening.after(Move{at(17), at(22)});  // Blue may jump 27 to 17.

static_assert(grid_columns == 5 && grid_rows == 9 && grid_cells == 45 && count(all_points) == 37);
static_assert(at(17).row() == 3 && at(17).column() == 2 && at(17).number() == 17);
static_assert(Point::from_bit(at(1).bit()) == at(1) && at(1).mask() == 1 && at(1).in(all_points));
static_assert(!Point::from_number(4) && *PointsOf{all_points}.begin() == at(1));
static_assert(place_of(at(1)).x == -2 && place_of(at(1)).y == -6);
static_assert(count(neighbours(at(22))) == 8 && count(jumpable_from(at(1))) == 2);
static_assert(behind(at(27), at(22)) == at(17) && between(at(27), at(17)) == at(22));
static_assert(adjacent_to(at(22).mask()) == neighbours(at(22)));
static_assert(count_steps(opening.mover, opening.empty()) == 9);
static_assert(jumpers(offered.mover, offered.enemy, offered.empty()) == at(27).mask());
static_assert(exposed(offered.enemy, offered.mover, offered.empty()) == at(22).mask());
static_assert(offered.jumpers() == at(27).mask() && offered.threatened() == 0);
static_assert(offered.can_move() && offered.beads(Side::blue) == offered.mover);
static_assert(Move{at(27), at(17), at(22).mask()}.captured() == at(22).mask());
static_assert(Move{at(1), at(2)}.from() == at(1) && Move{at(1), at(2)}.to() == at(2));
static_assert(Move{}.word() == 0 && Hop{at(27), at(17)}.over() == at(22));
static_assert(opening_under({.first = First::blue}).turn == Side::blue);
static_assert(!result_of(opening, {}) && is_playable(opening, {}));
static_assert(!may_step(offered, {.forced_capture = true}));
static_assert(other(Side::red) == both_sides[1] && BySide<int>{1, 2}[Side::blue] == 2);
static_assert(beads_per_side == 16 && min_draw_turns == 2 && max_draw_turns == 200);
static_assert(rule_names[3] == "capture_target" && Rules{.capture_target = 6}.losing_beads() == 10);
static_assert(Named<Side> && name_of(Side::red) == "red" && from_name<Side>("blue") == Side::blue);
static_assert(Random{0}.next() == 0xE220A8397B1DCDAF && scramble(0) == 0);
static_assert(Random{0}.between(1, 6) == 2 && !Random{0}.one_in(6));
static_assert(Random{0}.pick(both_sides) == Side::blue);
static_assert(max_record_bytes >= 1 << 20 && max_record_tags >= 100 && max_record_nesting >= 32);

inline void generate_turns() {
  require(Rules{} == Rules{false, false, First::red, 16, 50, Stall::draw});
  int steps = 0;
  int turns = 0;
  Move jump;
  for_each_step(offered, {}, [&](Move) { ++steps; });
  for_each_turn(offered, {}, [&](Move) { ++turns; });
  require(walk_jumps(offered, {}, offered.mover, [&](Move move, bool /*may_end*/) {
    jump = move;
    return Walk::deeper;
  }));
  require(turns == steps + 1 && route_of(offered, jump) == Path{at(27), at(17)});
  require(perft(opening, {}, 3) == 783);
}

inline void referee_a_game() {
  Game game{opening, Rules{}};
  require(!game.play(Action{Hop{at(17), at(22)}}));
  require(game.play(Action::end_chain())->violation == Violation::no_open_chain);
  const Expected<Path, Refusal> path = path_from_numbers(std::vector{27, 17});
  const State state = game.state();
  require(state == State{offered, {}} && state.position() == offered && state.rules() == Rules{});
  require(state.turn() == Side::blue && !state.chain() && !state.result());
  require(!state.can_end_chain() && state.after({state.legal_hops().front()}));
  require(state.actions_of(*path)->size() == 1 && !game.play_turn(*path));
  require(game.start() == opening && game.turns().size() == 2);
  require(game.last_turn() == Turn{Side::blue, *path, {at(22)}});
  Path first;
  require(take_turn(game.actions(), first) == 1 && path_text(first) == "c4-c5");
}

inline void read_and_write() {
  require(point_text(at(17)) == "c4" && *parse_path("17 22") == Path{at(17), at(22)});
  require(position_text(opening) == board_text(opening) + " r 0");
  require(*parse_position(position_text(offered)) == offered);
  require(rules_text(*parse_rules("forced_chain")) == "forced_chain");
  require(!parse_rules("?").error().message.empty() && either_of(words("a", "b")) == "a or b");
  require(score_text(Result{Side::red, Reason::resigned}) == "1-0");
  require(seconds_text(1250) == "1.25" && parse_seconds("1.25") == 1250U);
  require((*settled_result(State{}, {.decided = true}))->reason == Reason::agreed);

  const Record record = *parse_record("[Red \"Riya\"]\n\n1. c4-c5 {1.25s} 1-0\n");
  require(record.tags == std::vector<Tag>{{"Red", "Riya"}} && record.efforts[0] == Effort{1250, 0});
  std::istringstream file{record_text(record)};
  TextInput input{file};
  RecordReader reader{input};
  require((*reader.next())->result == record.result && reader.first_line() == 1 && !reader.next());
  require(reader.notes().empty() && max_record_notes > 0);
  require(parse_reason("won on time") == Reason::timeout);
  require(RecordError{12, 3, "why"}.text() == "line 12, turn 3: why");
}

inline void handle_text() {
  std::istringstream file{"-caf\xE9\r\nend"};
  TextInput input{file, TextInput::Pace::by_chunks};
  std::string line;
  require(input.peek(2).starts_with("-c") && input.peek().starts_with('-'));
  input.skip(1);
  require(input.take_line(line, 80) && line == "café" && input.is_windows_1252());
  require(input.line() == 2 && input.bytes_read() == 10);
  static_assert(numbered_in_order({TextInput::Pace::by_chunks, TextInput::Pace::by_lines}));

  std::string_view mark = byte_order_mark;
  require(take_code_point(mark) == U'\uFEFF' && is_disruptive(U'\n'));
  require(trimmed(" a ") == "a" && lower_case("A") == "a" && parse_integer("7", 0, 9) == 7);
  require(utf8_prefix("café", 4) == "caf" && printable("\n") == "?");
  require(in_quotes("a") == "\"a\"" && excerpt("a") == "'a'");
}

}  // namespace released::engine_calls
