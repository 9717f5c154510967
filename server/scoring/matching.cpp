#include "server/scoring/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <utility>

namespace battisi::scoring {
namespace {

bool share_a_node(const PossiblePair& pair, const PossiblePair& other) {
  return pair.one == other.one || pair.one == other.another || pair.another == other.one ||
         pair.another == other.another;
}

}  // namespace

std::optional<Partners> cheapest_matching(std::size_t nodes,
                                          const std::vector<PossiblePair>& pairs) {
  using Graph = lemon::SmartGraph;
  using Weights = Graph::EdgeMap<std::int64_t>;
  const auto node = [](std::size_t index) { return Graph::nodeFromId(static_cast<int>(index)); };
  Graph graph;
  for (std::size_t index = 0; index < nodes; ++index) graph.addNode();
  Weights weights{graph};
  for (const PossiblePair& pair : pairs) {
    const Graph::Edge edge = graph.addEdge(node(pair.one), node(pair.another));
    weights[edge] = -pair.cost;
  }
  lemon::MaxWeightedPerfectMatching<Graph, Weights> matching{graph, weights};
  if (!matching.run()) return std::nullopt;
  Partners partners(nodes);
  for (std::size_t index = 0; index < nodes; ++index)
    partners[index] = static_cast<std::size_t>(Graph::id(matching.mate(node(index))));
  return partners;
}

RankedMatchings::RankedMatchings(std::size_t nodes, std::vector<PossiblePair> pairs)
    : nodes_(nodes), pairs_(std::move(pairs)) {
  add(std::vector<bool>(pairs_.size(), true));
}

std::optional<Partners> RankedMatchings::next() {
  if (given_) split(*std::exchange(given_, std::nullopt));
  if (parts_.empty()) return std::nullopt;
  given_ = std::move(parts_.extract(parts_.begin()).mapped());
  return given_->cheapest;
}

void RankedMatchings::add(std::vector<bool> has_pair) {
  std::vector<PossiblePair> pairs;
  for (std::size_t index = 0; index < pairs_.size(); ++index) {
    if (has_pair[index]) pairs.push_back(pairs_[index]);
  }
  pairs_weighed_ += nodes_ + pairs.size();
  std::optional<Partners> cheapest = cheapest_matching(nodes_, pairs);
  if (!cheapest) return;
  std::int64_t cost = 0;
  for (const PossiblePair& pair : pairs)
    cost += (*cheapest)[pair.one] == pair.another ? pair.cost : 0;
  parts_.emplace(cost, Part{std::move(has_pair), *std::move(cheapest)});
}

// Each other matching of the part keeps some of the cheapest's first pairs, and lacks the next.
void RankedMatchings::split(Part part) {
  for (std::size_t index = 0; index < pairs_.size(); ++index) {
    const PossiblePair& kept = pairs_[index];
    if (part.cheapest[kept.one] != kept.another) continue;
    std::vector<bool> without = part.has_pair;
    without[index] = false;
    bool has_rival = false;
    for (std::size_t other = 0; other < pairs_.size(); ++other) {
      if (!without[other] || !share_a_node(kept, pairs_[other])) continue;
      has_rival = true;
      part.has_pair[other] = false;
    }
    if (has_rival) add(std::move(without));
  }
}

}  // namespace battisi::scoring
