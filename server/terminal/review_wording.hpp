// A review in words and as JSON, for `battisi review`, `analyse` and `play`.
#pragma once

#include <boost/json/object.hpp>
#include <span>
#include <string>
#include <vector>

#include "battisi/protocol/review.hpp"

namespace battisi::terminal {

// A whole review, with the turns that it is of.
struct ReviewedGame {
  std::vector<Turn> played;
  std::vector<protocol::ReviewedTurn> turns;  // No more than `played`.
  protocol::KeyTurns key_turns;               // Of the marked ones among `turns`.
};

// "c6xc4, c3xc5"
std::string line_text(std::span<const Path> line);

// Two short lines on a marked turn: "Turn 5: Red's a3xa5 cost 2 beads" and "better was d5-d6".
std::pair<std::string, std::string> mark_text(const ReviewedGame& game, std::size_t index);
// "A blunder, which decided the game"
std::string grade_text(const ReviewedGame& game, std::size_t index);

// The key turns, and then every mark. Each line is indented.
std::string review_text(const ReviewedGame& game);
boost::json::object turn_json(const ReviewedGame& game, std::size_t index);

}  // namespace battisi::terminal
