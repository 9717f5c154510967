// The level `master`: a selective search, a learned evaluation, and perfect play where the endgame
// tables reach.
#pragma once

#include <vector>

#include "ai/master/evaluation.hpp"
#include "ai/master/hash_table.hpp"
#include "ai/master/oversight.hpp"
#include "ai/search.hpp"

namespace battisi::ai {

struct MasterStyle {
  Judgement judgement;
  int deepest = deepest_search;  // No more than that.
  // The search's own score counts on outplaying the opponent, so it flatters whoever asks. Unless
  // this is set, an answer has the impartial score at the end of the expected line.
  bool own_score = false;
  Lapses lapses;
};

// Whether one side is so far ahead that a bead more or less would hardly change the result.
constexpr bool is_lopsided(const Position& position) {
  return lead_of(position) >= 3 || lead_of(position) <= -3;
}

Answer master_search(const Question& question, const MasterStyle& style, HashTable& hash_table,
                     const StopCheck& stop);

// The same search for the `wanted` best turns, best first. A line that ends in an ending that the
// tables call decided is carried on to the next capture.
std::vector<Answer> master_lines(const Question& question, const MasterStyle& style, int wanted,
                                 HashTable& hash_table, const StopCheck& stop);

}  // namespace battisi::ai
