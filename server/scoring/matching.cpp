#include "server/scoring/matching.hpp"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace battisi::scoring {

std::optional<std::vector<std::size_t>> cheapest_matching(std::size_t nodes,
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
  std::vector<std::size_t> partners(nodes);
  for (std::size_t index = 0; index < nodes; ++index)
    partners[index] = static_cast<std::size_t>(Graph::id(matching.mate(node(index))));
  return partners;
}

}  // namespace battisi::scoring
