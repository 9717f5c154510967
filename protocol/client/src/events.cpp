#include "battisi/client/events.hpp"

namespace battisi::client {

protocol::request::Move GameCopy::move(Hop hop) const {
  return {state.game, state.seq, hop.from.number(), hop.to.number()};
}

protocol::request::Turn GameCopy::turn(std::span<const Point> path) const {
  protocol::request::Turn request{state.game, state.seq};
  for (const Point point : path) request.path.push_back(point.number());
  return request;
}

protocol::request::EndChain GameCopy::end_chain() const { return {state.game, state.seq}; }

}  // namespace battisi::client
