// The board as lines of text, with its connections, coordinates and the latest turn.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/engine/turns.hpp"

namespace battisi::cli {

// The default is plain ASCII.
struct Look {
  bool colour = false;
  bool unicode = false;
};

// Plain unless standard output is a terminal that takes colour and NO_COLOR is unset or empty.
Look look_of_standard_output();

enum class Ink : std::uint8_t { none, red, blue, faint, bold, marked };
constexpr Ink ink_of(Side side) { return side == Side::red ? Ink::red : Ink::blue; }
std::string inked(std::string_view text, Ink ink, Look look);

inline constexpr int picture_columns = 29;
inline constexpr int picture_rows = 18;

// Each line fills picture_columns, so that text can stand beside it. `last` is drawn as ( ) where
// the bead came from, x for what it took and [ ] round the bead. Row 1 is on top unless `flipped`.
std::vector<std::string> board_lines(const Position& position, const std::optional<Turn>& last,
                                     Look look, bool flipped = false);

// The same as one string, each line ended and without trailing spaces.
std::string board_picture(const Position& position, const std::optional<Turn>& last, Look look);

}  // namespace battisi::cli
