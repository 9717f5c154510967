// Moves as a person types and reads them.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/client/events.hpp"

namespace battisi::terminal {

inline bool is_any_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

// Whether the line is meant as a move rather than a command.
bool looks_like_move(std::string_view line);

// The requests that play the line, or why it cannot be played and what could be. A chain that can
// go on stays open unless the line closes with "end". In a chain, the bead's point may be left out.
Expected<std::vector<protocol::request::Body>> requests_for_move(std::string_view line,
                                                                 const client::GameCopy& game);

// The line that plays this whole turn.
std::string as_typed(const Path& turn, const State& state);

// The legal hops, a line for each bead.
std::vector<std::string> legal_move_lines(const State& state);

}  // namespace battisi::terminal
