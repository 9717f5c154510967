#include "server/daemon/guru_pool.hpp"

#include <doctest/doctest.h>

#include "ai/review.hpp"

namespace battisi::daemon {
namespace {

using namespace std::chrono_literals;
using referee::Instant;
using referee::SearchId;

SearchJob job(SearchId id, records::PlayerId asker, ai::Level level, records::Millis time) {
  return {{.id = id, .asker = asker}, level, time, Instant{} + time};
}

// A pool of one worker, and the order in which it delivers.
class Deliveries {
 public:
  static constexpr SearchId review_id = 1000;
  std::vector<protocol::ReviewedTurn> reviewed;

  GuruPool& pool() { return pool_; }

  std::vector<SearchId> until(SearchId last) {
    std::unique_lock lock{mutex_};
    REQUIRE(changed_.wait_for(lock, 60s, [&] { return std::ranges::count(ids_, last) > 0; }));
    return ids_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<SearchId> ids_;
  GuruPool pool_{1,
                 [this](SearchId id, const referee::SearchAnswer& answer) {
                   const std::lock_guard lock{mutex_};
                   if (State{}.actions_of(answer.path)) ids_.push_back(id);
                   changed_.notify_one();
                 },
                 [this](const referee::ReviewAnswer& answer) {
                   const std::lock_guard lock{mutex_};
                   reviewed = answer.turns;
                   ids_.push_back(review_id);
                   changed_.notify_one();
                 }};
};

TEST_CASE("a review gives way to every search, and comes out as if it had not") {
  auto game = std::make_shared<Game>();
  while (game->turns().size() < 12)
    REQUIRE(!game->play_turn(ai::Guru{}.think({game->state(), ai::Level::easy, 1}).path));
  Deliveries deliveries;
  deliveries.pool().start(referee::StartReview{game, 2, 10});
  std::vector<SearchId> expected;
  for (SearchId id = 1; id <= 3; ++id) {
    deliveries.pool().start({.id = id, .level = "easy"});
    expected.push_back(id);
    CHECK(deliveries.until(id) == expected);
  }
  deliveries.until(Deliveries::review_id);
  REQUIRE(deliveries.reviewed.size() == 10);
  CHECK(deliveries.reviewed[1].side == Side::blue);
  CHECK(deliveries.reviewed[1].score == ai::Reviewer{}.review(game->turns()[3])->score);
}

TEST_CASE("searches share the time before their deadlines") {
  const Instant now;
  const std::vector<Instant> crowd(29, now + 3000ms);
  CHECK(fair_stop(now, now + 2000ms, {}, 1) == now + 2000ms);
  CHECK(fair_stop(now, now + 2000ms, crowd, 1) == now + 100ms);
  CHECK(fair_stop(now, now + 2000ms, crowd, 15) == now + 1000ms);
  CHECK(fair_stop(now, now + 2000ms, std::array{now + 300ms}, 1) == now + 150ms);
}

TEST_CASE("a quick search is a guest, and does not end the one that it interrupts") {
  const Instant now;
  SearchQueue queue{1};
  queue.add(job(1, 1, ai::Level::hard, 2s));
  const SearchJob main = queue.take_main(now);
  queue.add(job(2, 2, ai::Level::easy, 10ms));
  const SearchQueue::Outlook outlook = queue.outlook_for(main, now);
  CHECK(outlook.guest == 2);
  CHECK(outlook.stop_at == main.deadline);

  CHECK(queue.finish(queue.take_guest(2), false));
  CHECK(queue.is_running(1));
  CHECK_FALSE(queue.outlook_for(main, now).guest);
}

TEST_CASE("one player's many games get no more of a worker than another's one") {
  const Instant now;
  SearchQueue queue{1};
  for (SearchId id = 1; id <= 16; ++id) queue.add(job(id, 1, ai::Level::hard, 2s));
  queue.add(job(17, 2, ai::Level::hard, 2s));
  const SearchJob main = queue.take_main(now);
  CHECK(main.search.id == 17);
  const SearchQueue::Outlook outlook = queue.outlook_for(main, now);
  CHECK(outlook.stop_at == main.deadline);
  CHECK(outlook.guests_share == doctest::Approx{1});
}

TEST_CASE("a search with fixed nodes is never cut short, and keeps no timed one waiting") {
  const Instant now;
  SearchJob fixed = job(1, 1, ai::Level::hard, 2s);
  fixed.search.nodes = 4'000'000;
  SearchQueue queue{1};
  SUBCASE("as the main one") {
    queue.add(fixed);
    const SearchJob main = queue.take_main(now + 5s);
    SearchJob timed = job(2, 2, ai::Level::hard, 2s);
    timed.deadline = now + 7s;
    queue.add(timed);
    const SearchQueue::Outlook outlook = queue.outlook_for(main, now + 5s);
    CHECK((outlook.stop_at == Instant::max() && outlook.guest == 2));
    CHECK(queue.stop_of_guest(timed, main, now + 5s) == now + 6s);
  }
  SUBCASE("while it waits") {
    queue.add(job(2, 2, ai::Level::hard, 2s));
    const SearchJob main = queue.take_main(now);
    queue.add(fixed);
    const SearchQueue::Outlook outlook = queue.outlook_for(main, now);
    CHECK((outlook.stop_at == main.deadline && !outlook.guest));
  }
}

TEST_CASE("one player's many searches with fixed nodes queue behind another's one") {
  SearchQueue queue{1};
  for (SearchId id = 1; id <= 9; ++id) {
    SearchJob fixed = job(id, id == 9 ? 2 : 1, ai::Level::hard, 2s);
    fixed.search.nodes = 4'000'000;
    queue.add(fixed);
  }
  for (const SearchId wanted : {1U, 9U, 2U}) {
    const SearchJob main = queue.take_main(Instant{} + 1min);
    CHECK(main.search.id == wanted);
    queue.finish(main, true);
  }
}

// Each that is not cancelled is delivered, in the order of their deadlines.
TEST_CASE("a cancelled search is not delivered, and the pool goes on") {
  Deliveries deliveries;
  deliveries.pool().start({.id = 1, .level = "hard", .time_limit = 500ms});
  deliveries.pool().start({.id = 2, .level = "hard", .time_limit = 600ms});
  deliveries.pool().cancel(1);
  CHECK(deliveries.until(2) == std::vector<SearchId>{2});
}

TEST_CASE("a search that gave way is delivered after its guest") {
  Deliveries deliveries;
  deliveries.pool().start({.id = 1, .level = "hard", .asker = 1});
  deliveries.pool().start({.id = 2, .level = "easy", .time_limit = 10ms, .asker = 2});
  CHECK(deliveries.until(1) == std::vector<SearchId>{2, 1});
}

}  // namespace
}  // namespace battisi::daemon
