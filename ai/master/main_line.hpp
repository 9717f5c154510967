// Reads from the hash table the line that a search expects.
#pragma once

#include "ai/master/hash_table.hpp"

namespace battisi::ai {

// Where best play from `start` leads, as far as the search has exact scores for it.
Position end_of_main_line(const Position& start, const Rules& rules, const HashTable& hash_table);

}  // namespace battisi::ai
