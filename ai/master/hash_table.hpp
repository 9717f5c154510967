// The master's transposition table.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "ai/search.hpp"
#include "battisi/engine/random.hpp"

namespace battisi::ai {

class HashTable {
 public:
  struct Entry {
    std::uint64_t key = 0;
    std::int16_t score = 0;
    Point from;  // Of the best turn; equal to `to` if none is known.
    Point to;
    std::uint8_t depth = 0;
    std::uint8_t quiet = 0;  // Not in the key: the best turn is worth trying at any count.
    Bound bound = Bound::exact;
    std::uint8_t search = 0;
  };

  static std::uint64_t key_of(const Position& position) {
    return scramble(scramble(position.mover) + 2 * position.enemy +
                    (position.turn == Side::red ? 0 : 1));
  }

  // Forgets everything, so that an answer depends on its question alone. Memory is taken on first
  // use, and no more than a search of `nodes` can fill: 16 MB at most.
  void start_search(std::uint64_t nodes) {
    mask_ =
        static_cast<std::size_t>(std::bit_ceil(std::clamp<std::uint64_t>(nodes, 256, 1 << 20))) - 1;
    if (entries_.size() <= mask_) entries_.resize(mask_ + 1);
    if (++search_ != 0) return;
    std::ranges::fill(entries_, Entry{});
    search_ = 1;
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&entries_[slots_of(key)[0]]); }

  const Entry* find(std::uint64_t key) const {
    for (const std::size_t slot : slots_of(key)) {
      if (entries_[slot].key == key && entries_[slot].search == search_) return &entries_[slot];
    }
    return nullptr;
  }

  // Replaces the same position, or else the shallower of two neighbours.
  void keep(Entry entry) {
    const auto worth = [&](std::size_t slot) {
      const Entry& old = entries_[slot];
      return old.search != search_ ? -1 : (old.key == entry.key ? -2 : old.depth);
    };
    const auto [first, second] = slots_of(entry.key);
    entry.search = search_;
    entries_[worth(second) < worth(first) ? second : first] = entry;
  }

 private:
  std::array<std::size_t, 2> slots_of(std::uint64_t key) const {
    const auto slot = static_cast<std::size_t>(key & mask_);
    return {slot, slot ^ 1};
  }

  std::vector<Entry> entries_;
  std::size_t mask_ = 0;
  std::uint8_t search_ = 0;
};

}  // namespace battisi::ai
