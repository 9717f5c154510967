// The computer opponent. One Guru serves one thread and any number of games: it owns the memory
// that searches need, and remembers nothing from one question to the next.
#pragma once

#include <vector>

#include "ai/classic/hash_table.hpp"
#include "ai/master/master.hpp"
#include "ai/search.hpp"

namespace battisi::ai {

inline constexpr std::uint64_t draw_offer_nodes = 30'000;
inline constexpr int most_lines = 32;

class Guru {
 public:
  Guru() = default;
  explicit Guru(const MasterStyle& style) : master_style_(style) {}

  // Always gives a legal turn, however soon it is stopped.
  Answer think(const Question& question, const StopCheck& stop = {});

  // The `wanted` best turns (1 to most_lines), best first and each with its line: fewer if there
  // are fewer, or if it is stopped very early. One is the turn that `think` gives. For more the
  // level must be `master`, which then ranks them impartially.
  std::vector<Answer> best_turns(const Question& question, int wanted, const StopCheck& stop = {});

  // Whether the Guru, playing `side`, takes a draw: it does unless a short search finds it better
  // and the opponent has no seal. Either side may be to move, in mid-chain too. Every level judges
  // as `master` does.
  bool accepts_draw(Question question, Side side, const StopCheck& stop = {});

 private:
  ClassicTable classic_table_;
  MasterStyle master_style_;
  HashTable hash_table_;
};

}  // namespace battisi::ai
