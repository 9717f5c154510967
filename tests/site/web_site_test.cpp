// The web board's guards and invitations, at addresses that a test on loopback cannot have.
#include "server/site/web_site.hpp"

#include <doctest/doctest.h>

namespace battisi::site {
namespace {

using net::Address;

WebResponse get(std::string_view target, std::string_view host, std::string_view local,
                const std::optional<net::Forwarding>& forwarding = {},
                std::optional<std::string_view> origin = {}) {
  const WebSite site{{.box_name = "Pi.office.example", .hosts = {"board.example"}},
                     [] { return *Address::parse("10.0.0.5"); },
                     {}};
  return site.answer({.method = "GET",
                      .target = target,
                      .host = host,
                      .origin = origin,
                      .local = {*Address::parse(local), 16032},
                      .forwarding = forwarding});
}

TEST_CASE("a Host must be the address that was reached, or one of the box's names") {
  for (const std::string host : {"192.168.1.20:16032", "pi", "PI.local.:16032", "pi.home.arpa",
                                 "pi.office.example", "localhost:9", "[::1]", "board.example"}) {
    CAPTURE(host);
    CHECK(get("/", host, "192.168.1.20").status == HttpStatus::ok);
  }
  for (const std::string host : {"192.168.1.21", "pi.example", "pi.local.example", "[fd00::1]"}) {
    CAPTURE(host);
    CHECK(get("/", host, "192.168.1.20").status == HttpStatus::forbidden);
  }
  for (const std::string host : {"", ":80", "pi:", "pi:0", "pi:80:80", "a@pi", "[pi]", "::1"}) {
    CAPTURE(host);
    CHECK(get("/", host, "192.168.1.20").status == HttpStatus::bad_request);
  }
  CHECK(get("/", "[FD00:0::1]:16032", "fd00::1").status == HttpStatus::ok);
}

TEST_CASE("an invitation holds an address that another phone can reach") {
  const auto address = [](std::string_view host, std::string_view local) {
    const std::string body = get("/invite?k=0427", host, local).body;
    const auto start = body.find("http:");
    return body.substr(start, body.find('"', start) - start);
  };
  CHECK(address("pi.local:16032", "192.168.1.20") == "http://192.168.1.20:16032/#k=0427");
  CHECK(address("localhost:16032", "127.0.0.1") == "http://10.0.0.5:16032/#k=0427");
  CHECK(address("pi.local:16032", "fe80::1") == "http://10.0.0.5:16032/#k=0427");
  CHECK(address("board.example:8080", "172.17.0.2") == "http://board.example:8080/#k=0427");
}

TEST_CASE("through a trusted proxy, invitations and the page's own origin are the proxy's") {
  const net::Forwarding tls{*Address::parse("192.168.1.9"), "https"};
  for (const std::string host : {"board.example", "pi.local:8443", "[fd00::1]:8443"}) {
    CAPTURE(host);
    const std::string body = get("/invite?k=0427&g=ABC234", host, "fd00::1", tls).body;
    CHECK(body.starts_with(R"({"address":"https://)" + host + R"(/#k=0427&g=ABC234")"));
    CHECK(get("/", host, "fd00::1", tls, "https://" + host).status == HttpStatus::ok);
    CHECK(get("/", host, "fd00::1", tls, "http://" + host).status == HttpStatus::forbidden);
  }
  CHECK(get("/", "other.example", "127.0.0.1", tls).status == HttpStatus::forbidden);
}

TEST_CASE("a forwarded request may name loopback as its host only if it is from the box") {
  for (const std::string host : {"127.0.0.1:16032", "localhost"}) {
    const auto status = [&](const Address& peer) {
      return get("/", host, "127.0.0.1", net::Forwarding{peer}).status;
    };
    const Address box = *Address::parse("127.0.0.1");
    CHECK(status(box) == HttpStatus::ok);
    CHECK(status({box.bytes, /*is_behind_proxy=*/true}) == HttpStatus::forbidden);
    CHECK(status(*Address::parse("192.168.1.9")) == HttpStatus::forbidden);
  }
}

TEST_CASE("an allowed origin is written as a browser sends it") {
  CHECK(*parse_allowed_origin("HTTP://Club.Example:80/") == "http://club.example");
  CHECK(*parse_allowed_origin("https://[::1]:8443") == "https://[::1]:8443");
  for (const char* bad : {"*", "null", "club.example", "http://club.example/board", "http://"})
    CHECK_FALSE(parse_allowed_origin(bad));
}

}  // namespace
}  // namespace battisi::site
