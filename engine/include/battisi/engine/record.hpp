// A game as a text record, in the style of PGN: tags, then numbered turns. docs/archive.md has
// the format, and record_reader.hpp reads it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "battisi/engine/game.hpp"

namespace battisi {

// [Red "Riya"]
struct Tag {
  std::string name;
  std::string value;
  std::size_t line = 0;  // Where it was read, for error messages.

  friend bool operator==(const Tag& left, const Tag& right) {
    return left.name == right.name && left.value == right.value;
  }
};

// What one action cost its mover.
struct Effort {
  std::uint32_t ms = 0;
  std::uint32_t nodes = 0;  // That the Guru searched; 0 for anyone else.

  friend bool operator==(Effort, Effort) = default;
};

struct Record {
  std::vector<Tag> tags;  // All but Result, Reason, Rules and Position, which the rest gives.
  Game game;
  std::optional<Result> result;  // Nothing while the game is unfinished.
  std::vector<Effort> efforts;   // One for each action, or none.
};

// UTF-8, ending with a newline. Tag values are made printable.
std::string record_text(const Record& record);

// 1250 ms as "1.25".
std::string seconds_text(std::uint32_t ms);
// "1.25" or "1,25" as 1250 ms. Nothing for other text, over three decimals or an overflow.
std::optional<std::uint32_t> parse_seconds(std::string_view text);

// How many of these legal actions make the first turn, whose path it leaves in `path`. They must
// start with a hop.
std::size_t take_turn(std::span<const Action> actions, Path& path);

// "timeout", but also "time forfeit" and "Riya won on time". Nothing for words that it does not
// know.
std::optional<Reason> parse_reason(std::string_view text);

// What a record says of the end of its game.
struct ClaimedResult {
  bool decided = false;  // Won or drawn, as against "*".
  std::optional<Side> winner;
  std::optional<Reason> reason;
};

// The result, once the claim is checked against the board. Where the board gives none, a win
// without a reason is a resignation, and such a draw is agreed.
Expected<std::optional<Result>> settled_result(const State& end, const ClaimedResult& claim);

}  // namespace battisi
