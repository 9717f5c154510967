// A board as a picture, for a newsletter or a page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "battisi/engine/turns.hpp"

namespace battisi::report {

// A whole SVG document, with row 1 on top as in the terminal. `position` may be the one before
// `turn` or the one after. Each string of `caption` is a line under the board, and may be users'.
std::string board_svg(const Position& position, const std::optional<Turn>& turn,
                      const std::vector<std::string>& caption);

}  // namespace battisi::report
