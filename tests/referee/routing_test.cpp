// Every request has a handler.
#include "server/referee/requests.hpp"
#include "tests/referee/rig.hpp"
#include "tests/support/one_of_each.hpp"

namespace battisi::test {
namespace {

template <class Request>
constexpr bool is_routed = requires(referee::Requests requests, referee::Session session) {
  requests.handle(session, Request{});
};

struct Stray {};
struct StrayAboutGame {
  protocol::GameId game;
};
static_assert(is_routed<protocol::request::Move> && is_routed<protocol::request::List>);
static_assert(!is_routed<Stray> && !is_routed<StrayAboutGame>);

TEST_CASE("no type of request leaves its connection waiting, welcomed or not") {
  for (auto body : one_of_each<protocol::AnyRequest>()) {
    if (body.is<protocol::request::Bye>()) continue;  // It closes instead.
    CAPTURE(protocol::type_of(body));
    Rig rig;
    REQUIRE(rig.operate(protocol::admin::Grant{rig.ids[rig.red]}) == "ok");
    protocol::visit_innermost(
        [&](auto& request) {
          if constexpr (requires { request.game; }) request.game = rig.game;
        },
        body);
    for (const ConnectionId connection : {rig.red, rig.blue, rig.connect()}) {
      const int before = rig.requests_done[connection];
      rig.referee->request(rig.now, connection, {body});
      rig.run_effects();
      CHECK(rig.requests_done[connection] == before + 1);
    }
  }
}

}  // namespace
}  // namespace battisi::test
