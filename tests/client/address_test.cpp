#include "battisi/client/address.hpp"

#include <doctest/doctest.h>

using namespace battisi::client;

TEST_CASE("a destination is a host, a host and port, a join code or a browser address") {
  CHECK(parse_destination("chai.local")->address == Address{"chai.local", 16032});
  CHECK(parse_destination(" 10.0.0.7:99 ")->address == Address{"10.0.0.7", 99});
  CHECK(parse_destination("::1")->address == Address{"::1", 16032});
  CHECK(parse_destination("[::1]")->address == Address{"::1", 16032});
  CHECK(parse_destination("[fe80::1%eth0]:7")->address == Address{"fe80::1%eth0", 7});
  for (const char* text :
       {"battisi://join?h=192.168.1.20&p=81&k=0427&v=1", "http://192.168.1.20:81/#k=0427"}) {
    CHECK(parse_destination(text)->address == Address{"192.168.1.20", 81});
    CHECK(parse_destination(text)->pin == "0427");
  }
  CHECK(address_text({"::1", 7}) == "[::1]:7");
}

TEST_CASE("a bad destination is refused with its cause") {
  CHECK(parse_destination("host:0").error().message.starts_with("the port must be"));
  CHECK(parse_destination("host:").error().message.starts_with("the port must be"));
  CHECK(parse_destination("http://203.0.113.9/").error().message.starts_with("the host"));
  for (const char* text : {"", ":80", "two words", "[::1", "a\x1b[2J"})
    CHECK(!parse_destination(text));
}
