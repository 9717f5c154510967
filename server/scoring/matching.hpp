// The cheapest ways to put every node of a graph in a pair. This header is C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace battisi::scoring {

struct PossiblePair {
  std::size_t one = 0;
  std::size_t another = 0;
  std::int64_t cost = 0;  // Below 2^50.
};

// Of each node.
using Partners = std::vector<std::size_t>;

// Nothing if some node would be left without a partner.
std::optional<Partners> cheapest_matching(std::size_t nodes,
                                          const std::vector<PossiblePair>& pairs);

// All of them, cheapest first, by Murty's method.
class RankedMatchings {
 public:
  RankedMatchings(std::size_t nodes, std::vector<PossiblePair> pairs);

  // Nothing after the last.
  std::optional<Partners> next();
  // Grows with the time that it has taken.
  std::size_t pairs_weighed() const { return pairs_weighed_; }

 private:
  // The matchings of some of the pairs, of which none has been given.
  struct Part {
    std::vector<bool> has_pair;
    Partners cheapest;
  };

  void add(std::vector<bool> has_pair);
  void split(Part part);

  std::size_t nodes_;
  std::vector<PossiblePair> pairs_;
  std::multimap<std::int64_t, Part> parts_;  // By the cost of their cheapest.
  std::optional<Part> given_;                // Not split until another is wanted.
  std::size_t pairs_weighed_ = 0;
};

}  // namespace battisi::scoring
