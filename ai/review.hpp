// Finds the turns of a game that lost beads, a win or the game, what was better, and why.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "ai/master/master.hpp"
#include "battisi/engine/game.hpp"

namespace battisi::ai {

enum class Mistake : std::uint8_t { lost_beads, lost_win, lost_game };
constexpr auto names_of(Mistake) { return words("lost_beads", "lost_win", "lost_game"); }

enum class Grade : std::uint8_t { slip, mistake, blunder };
constexpr auto names_of(Grade) { return words("slip", "mistake", "blunder"); }

// An outlook is a score on a scale where a bead counts for less the further apart the sides are.
inline constexpr int proven_outlook = 100;  // Either way; any other is nearer to 0.
inline constexpr int winning_outlook = 70;
int outlook_of(int score);

inline constexpr std::size_t longest_punishment = 8;  // In turns.

struct Remark {
  Mistake mistake;
  int beads = 0;  // Lost, or not won, against the better turn. Only with lost_beads.
  Grade grade = Grade::slip;
  int cost = 0;  // In outlook, against the better turn.
  Path better;
  int better_score = 0;
  std::vector<Path> line;  // The turns that punish it; none if it ended the game.

  friend bool operator==(const Remark&, const Remark&) = default;
};

// Scores and outlooks are for the side that played the turn.
struct TurnReview {
  int score = 0;         // After it.
  int outlook = 0;       // Unlike the score, it takes no account of a seal.
  bool is_held = false;  // The side that stands worse is sealed, and so cannot lose.
  std::optional<Remark> remark;

  friend bool operator==(const TurnReview&, const TurnReview&) = default;
};

inline constexpr std::uint64_t review_nodes = 60'000;

struct ReviewSettings {
  std::shared_ptr<const Tables> tables;
  std::uint64_t nodes = review_nodes;  // For each search. Most turns take one, and none over eight.
  std::uint64_t seed = 0;
  // If set, it is called as each search begins, and what it gives may end that search early.
  std::function<StopCheck()> limit_search;
};

// All of a game's turns but a last one whose chain is still open.
std::vector<PlayedTurn> turns_to_review(const Game& game);

// Serves one thread and any number of games. A turn's review depends on its arguments and the
// settings alone, but a game's turns cost half as much when they are taken in order.
class Reviewer {
 public:
  explicit Reviewer(ReviewSettings settings = {}) : settings_(std::move(settings)) {}

  // `result` is how the game came to end. Nothing if `stop` cut it short; ask again later.
  std::optional<TurnReview> review(const PlayedTurn& played,
                                   const std::optional<Result>& result = {},
                                   const StopCheck& stop = {});

 private:
  class Inquiry;

  ReviewSettings settings_;
  HashTable hash_table_;
  std::optional<std::pair<State, Answer>> latest_;  // The search of where the last turn led.
};

}  // namespace battisi::ai
