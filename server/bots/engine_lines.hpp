// The line that an engine reads for each turn, and the line that it answers with. docs/bots.md has
// both.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "battisi/engine/game.hpp"
#include "battisi/protocol/messages.hpp"

namespace battisi::bots {

using protocol::Millis;

inline constexpr std::size_t max_listed_turns = 1000;
inline constexpr std::size_t max_question_bytes = std::size_t{1024} * 1024;

struct Question {
  protocol::GameId game;
  Game played;  // Up to the start of a turn.
  std::optional<protocol::Clock> clock;
  Millis budget{};
};

// With its line end.
std::string question_line(const Question& question);
// Leaves the clock out. The game is not over.
Expected<Question> read_question(std::string_view line);

// Nothing for a line that is not meant as an answer, and a Problem for one that names no points of
// the board. It says nothing of whether the turn is legal.
std::optional<Expected<Path>> read_answer(std::string_view line);

}  // namespace battisi::bots
