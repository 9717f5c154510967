#include <doctest/doctest.h>

#include "battisi/engine/notation.hpp"
#include "server/flags/clock.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/panel.hpp"
#include "server/terminal/seating.hpp"
#include "server/terminal/typed_move.hpp"
#include "server/terminal/wording.hpp"

using namespace battisi;
using namespace battisi::terminal;
using namespace battisi::protocol;
using namespace std::chrono_literals;

namespace {

// Blue can play c6xc4xe4xe6.
constexpr const char* chain_position = "_r..__..._........r...r.r..b......._...__..b_ b 0";

client::GameCopy copy_at(const Position& position, const Rules& rules = {}) {
  return {{.game = "K7QM2X", .status = Status::playing, .seq = 4, .position = position},
          Game{position, rules}};
}

std::vector<int> whole_turn(std::string_view line, const client::GameCopy& game) {
  return std::get<request::Turn>(requests_for_move(line, game)->at(0)).path;
}

}  // namespace

TEST_CASE("moves are read as people type them") {
  const auto game = copy_at(Position::opening());
  for (const char* line : {"c4-c5", "C4 c5", "c4c5", "17 22", "17-22", "c4 - c5"}) {
    CHECK(looks_like_move(line));
    CHECK(whole_turn(line, game) == std::vector{17, 22});
  }
  for (const char* line : {"draw", "end", "guru easy"}) CHECK(!looks_like_move(line));
}

TEST_CASE("a refused move is explained, with what that bead could do") {
  const auto refusal = [](const char* line) {
    return requests_for_move(line, copy_at(Position::opening())).error().message;
  };
  CHECK(refusal("c4-d5") ==
        "Not allowed: c4 to d5 is not one step or jump along a line. That bead has: c4-c5");
  CHECK(refusal("c3-c4") == "Not allowed: c4 is not empty. Type moves for the legal ones.");
  CHECK(refusal("c4-c5-b5") == "Not allowed: the turn ends on c5, so it cannot go on to b5.");
  CHECK(refusal("c4") == "Type both points of the move. That bead has: c4-c5");
  CHECK(refusal("a1-a2").starts_with("Not a move: 'a1' is not a point"));
}

TEST_CASE("a chain stays open unless it is finished or ended") {
  auto game = copy_at(*parse_position(chain_position));
  CHECK(whole_turn("c6xc4xe4xe6", game) == std::vector{27, 17, 19, 29});
  CHECK(whole_turn("c6xc4 end", game) == std::vector{27, 17});
  CHECK(as_typed(*parse_path("c6xc4"), game.played.state()) == "c6xc4 end");

  const auto hops = *requests_for_move("c6xc4xe4", game);
  REQUIRE(hops.size() == 2);
  CHECK(std::get<request::Move>(hops[1]).seq == 5);

  REQUIRE(!game.played.play({Hop{*Point::from_number(27), *Point::from_number(17)}}));
  CHECK(legal_move_lines(game.played.state()) == std::vector<std::string>{"c4xe4", "end"});
  CHECK(whole_turn("e4 e6", game) == std::vector{17, 19, 29});
  CHECK(whole_turn("e4 end", game) == std::vector{17, 19});

  const auto forced = copy_at(*parse_position(chain_position), {.forced_chain = true});
  CHECK(!requests_for_move("c6xc4 end", forced));
}

TEST_CASE("clocks are read in minutes and seconds") {
  using flags::parse_clock;
  const auto control = [](const char* text) { return std::get<TimeControl>(*parse_clock(text)); };
  CHECK(control("5+3") == TimeControl{5min, 3s});
  CHECK(control("90S") == TimeControl{90s, 0s});
  CHECK(control("1h + 1m") == TimeControl{1h, 1min});
  CHECK(control("10s+0.1") == TimeControl{Millis{10'000}, Millis{100}});
  CHECK(control("0.5+0.05s") == TimeControl{Millis{30'000}, Millis{50}});
  for (const char* text : {"0.5s", "24.001h", "1+0.0001", "1+1.2.3"}) CHECK(!parse_clock(text));
  CHECK(std::holds_alternative<NoClock>(*parse_clock("none")));
  for (const char* text : {"", "0", "25h", "5+", "5+3+1", "-1", "soon"}) CHECK(!parse_clock(text));
  CHECK(report::time_text(59'001ms) == "1:00");
  CHECK(report::time_text(-5s) == "0:00");
  CHECK(report::time_text(1h + 5s) == "1:00:05");
}

TEST_CASE("the panel runs the mover's clock, and a name cannot drive the terminal") {
  auto game = copy_at(Position::opening());
  game.state.players = {Seat{.name = "\x1b[2JRiya", .connected = true},
                        Seat{.name = "রিয়া", .reconnect = 30s}};
  game.state.clock = Clock{{5min}, {5min, 5min}, Side::red};
  const auto lines = panel_lines(game, 10s, {});
  CHECK(lines.at(3) == "> Red   ?[2JRiya");
  CHECK(lines.at(4).ends_with("16 beads   4:50"));
  CHECK(lines.at(5) == "  Blue  রিয়া");
  CHECK(lines.at(6).ends_with("5:00   away, 0:20 to return"));
}

TEST_CASE("the panel says who wins if the beads are counted") {
  auto game = copy_at(Position::opening());
  game.state.rules.stall = Stall::count;
  CHECK(panel_lines(game, 0s, {}).back() == "If no bead is taken, it is a draw");
  game.state.position.mover &= game.state.position.mover - 1;
  CHECK(panel_lines(game, 0s, {}).back() == "If no bead is taken, Blue wins on beads");
}

TEST_CASE("the status tells of a claim once it is due") {
  auto state = copy_at(Position::opening()).state;
  state.claim = 5s;
  CHECK(status_text(state, 4s) == "Red to move.");
  CHECK(status_text(state, 5s) == "Red to move. You may type claim to take the win.");
}
