// Finds the turns of a game that lost beads, a win or the game, and what was better.
#pragma once

#include <functional>
#include <optional>

#include "ai/master/master.hpp"
#include "battisi/engine/game.hpp"

namespace battisi::ai {

enum class Mistake : std::uint8_t { lost_beads, lost_win, lost_game };
constexpr auto names_of(Mistake) { return words("lost_beads", "lost_win", "lost_game"); }

struct Remark {
  Mistake mistake;
  int beads = 0;  // Lost, or not won, against the better turn. Only with lost_beads.
  Path better;
  int played_score = 0;  // Both for the side that played.
  int better_score = 0;
};

inline MasterStyle review_style() { return {.judgement = impartial(), .own_score = true}; }

// Answers a question in that style, within the caller's limits.
using Thinker = std::function<Answer(Question)>;

// Nothing for a sound turn, or for one whose chain is still open.
std::optional<Remark> review_turn(const PlayedTurn& played, const Thinker& think);

}  // namespace battisi::ai
