#include <doctest/doctest.h>

#include "server/control/admin_messages.hpp"
#include "server/control/report.hpp"

namespace battisi::test {
namespace {

TEST_CASE("a line that only begins as an organiser's request is refused") {
  CHECK(control::admin_request_from(R"({"v":1,"type":"admin_games"})"));
  CHECK_FALSE(control::admin_request_from(R"({"v":1,"type":"admin_games","type":"ping"})"));
}

TEST_CASE("the daemon's report survives its line, and one of another version is named") {
  const control::Report sent{.name = "Chai", .join = {"10.0.0.2", 16032}, .backup_age_s = 7};
  const control::Report read = control::from_json(to_json(sent));
  CHECK(read.name == "Chai");
  CHECK(read.join.port == 16032);
  CHECK(read.backup_age_s == 7);
  CHECK_FALSE(read.join.pin);
  CHECK_THROWS_WITH(control::from_json(R"({"name":"Chai"})"), control::other_version);
}

}  // namespace
}  // namespace battisi::test
