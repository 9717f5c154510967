// A position, rules and then turns, one on each line.
#include "battisi/engine/notation.hpp"

#include <algorithm>

#include "battisi/engine/game.hpp"
#include "battisi/engine/text.hpp"
#include "tests/fuzz/target.hpp"

namespace battisi::test {
namespace {

// Reads the next line, and checks that what was read, or the error, is sound.
template <class T>
std::optional<T> take(std::string_view& input, Expected<T> (*parse)(std::string_view), auto write) {
  const std::string_view line = input.substr(0, input.find('\n'));
  input.remove_prefix(std::min(line.size() + 1, input.size()));
  const auto value = parse(line);
  if (value) {
    require(*parse(write(*value)) == *value, "notation round-trips");
    return *value;
  }
  require(printable(value.error().message) == value.error().message, "the error is harmless");
  return std::nullopt;
}

}  // namespace

void fuzz(std::string_view input) {
  const Position start = take(input, parse_position, position_text).value_or(Position::opening());
  Game game{start, take(input, parse_rules, rules_text).value_or(Rules{})};
  while (!input.empty()) {
    const auto path = take(input, parse_path, path_text);
    if (!path) continue;
    const State before = game.state();
    if (game.play_turn(*path)) {
      require(game.state() == before, "a refusal changes nothing");
    } else {
      require(game.last_turn()->path == *path && game.state().turn() != before.turn(),
              "a turn is played whole");
    }
  }
}

}  // namespace battisi::test
