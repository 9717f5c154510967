// The cheapest way to put every node of a graph in a pair. This header is C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace battisi::scoring {

struct PossiblePair {
  std::size_t one = 0;
  std::size_t another = 0;
  std::int64_t cost = 0;  // Below 2^50.
};

// Each node's partner, or nothing if some would be left without one.
std::optional<std::vector<std::size_t>> cheapest_matching(std::size_t nodes,
                                                          const std::vector<PossiblePair>& pairs);

}  // namespace battisi::scoring
