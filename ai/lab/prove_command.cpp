// `battisi-lab prove`: under the default rules neither side can be beaten.
#include <iostream>

#include "ai/lab/commands.hpp"
#include "ai/lab/seal_check.hpp"

namespace battisi::lab {

void run_prove(Settings settings) {
  const int most_turns = settings.number("turns", 1, 8).value_or(6);
  settings.finish();
  for (const Side side : both_sides) {
    const std::string name = side == Side::red ? "Red" : "Blue";
    const auto strategy = find_seal_strategy(side, most_turns);
    if (!strategy) {
      throw std::runtime_error{"found no seal for " + name +
                               " with turns=" + std::to_string(most_turns)};
    }
    if (const auto flaw = find_flaw(*strategy))
      throw std::runtime_error{name + "'s strategy fails: " + flaw->message};
    std::cout << name << " seals a wing within " << strategy->turns << " turns";
    const Position start = Position::opening();
    if (side == start.turn)
      std::cout << ", beginning " << path_text(strategy->plays.at({start.mover, start.enemy}));
    std::cout << ": " << strategy->plays.size() << " positions, checked against every reply\n";
  }
  std::cout << "So under the default rules the game is a draw.\n";
}

}  // namespace battisi::lab
