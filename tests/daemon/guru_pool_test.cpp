#include "server/daemon/guru_pool.hpp"

#include <doctest/doctest.h>

#include <future>

namespace battisi::daemon {
namespace {

using namespace std::chrono_literals;
using referee::Instant;

TEST_CASE("searches share the time before their deadlines") {
  const Instant now;
  const std::vector<Instant> crowd(29, now + 3000ms);
  CHECK(fair_stop(now, now + 2000ms, {}, 1) == now + 2000ms);
  CHECK(fair_stop(now, now + 2000ms, crowd, 1) == now + 100ms);
  CHECK(fair_stop(now, now + 2000ms, crowd, 15) == now + 1000ms);
  CHECK(fair_stop(now, now + 2000ms, std::array{now + 300ms}, 1) == now + 150ms);
}

TEST_CASE("a cancelled search is not delivered, and the pool goes on") {
  std::promise<std::pair<referee::SearchId, Path>> first;
  GuruPool pool{1, [&](referee::SearchId id, referee::SearchAnswer answer) {
                  first.set_value({id, std::move(answer.path)});
                }};
  pool.start({1, Game{}, "hard"});
  pool.cancel(1);
  pool.start({2, Game{}, "easy"});
  const auto [id, path] = first.get_future().get();
  CHECK(id == 2);
  CHECK(State{}.actions_of(path));
}

}  // namespace
}  // namespace battisi::daemon
