// Positions for tests: drawn as boards, or made up from a seed.
#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "battisi/engine/game.hpp"
#include "battisi/engine/notation.hpp"
#include "battisi/engine/random.hpp"

namespace battisi::test {

// 37 points ('r', 'b' or '.'), laid out in any way.
inline Position drawn(std::string_view picture, Side turn = Side::red, int quiet = 0) {
  std::string cells;
  for (const char letter : picture) {
    if (letter != 'r' && letter != 'b' && letter != '.') continue;
    while (!Point::from_number(static_cast<int>(cells.size()))) cells += '_';
    cells += letter;
  }
  return *parse_position(cells + (turn == Side::red ? "_ r " : "_ b ") + std::to_string(quiet));
}

inline Path path(std::string_view text) { return *parse_path(text); }
inline Action hop(std::string_view text) { return {Hop{path(text)[0], path(text)[1]}}; }

inline Rules random_rules(Random& random) {
  return {.forced_capture = random.one_in(2),
          .forced_chain = random.one_in(2),
          .first = static_cast<First>(random.between(0, 2)),
          .capture_target = random.one_in(3) ? random.between(1, 16) : 16,
          .draw_turns = random.one_in(3) ? random.between(2, 200) : 50,
          .stall = random.one_in(2) ? Stall::draw : Stall::count};
}

inline Action random_action(const State& state, Random& random) {
  if (state.can_end_chain() && random.one_in(4)) return Action::end_chain();
  return {random.pick(state.legal_hops())};
}

// Ends sooner if the game does.
inline Game random_game(Random& random, const Rules& rules, int actions) {
  Game game{opening_under(rules), rules};
  for (; actions > 0 && !game.state().result(); --actions) {
    if (game.play(random_action(game.state(), random))) break;
  }
  return game;
}

// Red has 317,906 whole turns here.
inline constexpr std::string_view thicket = "_.r.__..r_.b.b.bbbbb.brb.bbbbb.b.b._.r.__..._ r 0";

}  // namespace battisi::test
