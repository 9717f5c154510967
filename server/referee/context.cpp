#include "server/referee/context.hpp"

namespace battisi::referee {

void Context::emit(Effect effect) { effects.push_back(std::move(effect)); }

void Context::send(ConnectionId to, protocol::AnyMessage body,
                   std::optional<protocol::RequestId> re) {
  effects.emplace_back(Send{to, {std::move(body), std::move(re)}});
}

}  // namespace battisi::referee
