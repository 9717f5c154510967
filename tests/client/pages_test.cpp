// Joining the pages of a list.
#include "battisi/client/pages.hpp"

#include <doctest/doctest.h>

namespace battisi::client {
namespace {

using namespace protocol;

StandingsPage standings_page(std::int64_t edition, const std::string& id,
                             std::optional<std::uint32_t> next) {
  return {.event = "e1", .edition = edition, .standings = {{.id = id}}, .next = next};
}

TEST_CASE("pages of another edition make a list begin again, but not for ever") {
  PageJoiner pages{request::Standings{"e1"}};
  CHECK(!pages.take(standings_page(1, "p1", 1)));
  CHECK(pages.request().from == 1U);
  CHECK(!pages.take(standings_page(2, "p1", {})));
  CHECK(!pages.request().from);

  SUBCASE("it settles") {
    CHECK(!pages.take(standings_page(2, "p2", 1)));
    const StandingsPage whole = **pages.take(standings_page(2, "p1", {}));
    REQUIRE(whole.standings.size() == 2);
    CHECK(whole.standings[0].id == "p2");
    CHECK(!whole.next);
  }
  SUBCASE("it keeps changing") {
    std::optional<PageOrError<request::Standings>> end;
    int asked = 2;
    for (; !end && asked < 100; ++asked) end = pages.take(standings_page(asked, "p1", 1));
    CHECK(end->error().code == ErrorCode::stale_seq);
    CHECK(asked == 2 * pages.most_readings);
  }
}

TEST_CASE("a record that changes is read again, and pages in a circle are an error") {
  PageJoiner pages{request::Record{"K7QM2X"}};
  CHECK(!pages.take(RecordPage{"K7QM2X", "old", 3}));
  CHECK(!pages.take(Error{.code = ErrorCode::stale_seq, .cause = "record_changed"}));
  CHECK(!pages.take(RecordPage{"K7QM2X", "new", 3}));
  CHECK(PageJoiner{pages}.take(RecordPage{"K7QM2X", "er", {}}).value()->text == "newer");
  CHECK(pages.take(RecordPage{"K7QM2X", "er", 3})->error().message.ends_with("do not end"));
}

TEST_CASE("an empty page of a review is asked for again, after a pause") {
  PageJoiner pages{request::Review{"K7QM2X"}};
  for (int each = 0; each < 3; ++each) CHECK(!pages.take(ReviewPage{.next = 0}));
  CHECK(pages.pause() == ReviewPage::wait_when_empty);
  CHECK(pages.take(ReviewPage{.done = true, .turns = {{}}}).value()->done);
}

}  // namespace
}  // namespace battisi::client
