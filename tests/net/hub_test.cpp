// Limits, pings and queues, with a fake clock and no sockets.
#include "server/net/hub.hpp"

#include <doctest/doctest.h>

#include <ostream>

namespace battisi::net {
namespace {

using namespace std::chrono_literals;

Address address(std::string_view text) { return *Address::parse(text); }

struct Pipe final : Connection {
  using Connection::Connection;
  using Connection::hand_over;
  using Connection::input_ended;
  using Connection::received;
  using Connection::received_bytes;
  using Connection::wants_input;

  void read_more() override {}
  void write_more() override {
    if (!reads) return;
    heard += unsent();
    sent(unsent().size());
  }
  void end_output() override {}
  void close_transport() override { closed = true; }
  bool has_heard(std::string_view word) const { return heard.find(word) != std::string::npos; }

  std::string heard;
  bool reads = true;
  bool closed = false;
};

struct Bench final : Handler {
  explicit Bench(HubLimits limits = {}) : hub(std::move(limits), *this) {}

  Instant now() override { return time; }
  void connected(const Connection& /*connection*/) override { ++present; }
  void request(ConnectionId /*connection*/, protocol::RequestLine /*request*/) override {
    ++requests;
  }
  void request_waits(ConnectionId /*connection*/,
                     const protocol::RequestLine& /*request*/) override {
    ++waiting;
  }
  void receipt(ConnectionId /*connection*/) override { ++receipts; }
  void disconnected(ConnectionId /*connection*/) override { --present; }
  void turned_away(const Connection& /*connection*/, std::string_view /*why*/) override {}
  void wake() override {}

  std::shared_ptr<Pipe> connect(std::string_view from = "127.0.0.1") {
    auto pipe = std::make_shared<Pipe>(hub, address(from));
    hub.add(pipe);
    wait(0ms);
    return pipe;
  }

  std::shared_ptr<Pipe> forward(std::string_view proxy, std::string_view client) {
    auto pipe = std::make_shared<Pipe>(hub, address(client));
    connect(proxy)->hand_over(pipe);
    wait(0ms);
    return pipe;
  }

  void wait(Instant::duration span) {
    const Instant end = time + span;
    while (true) {
      hub.keep_time();
      hub.serve();
      while (hub.flush()) hub.serve();
      if (time == end) return;
      time = std::min(end, hub.next_deadline().value_or(end));
    }
  }

  Instant time = Instant{} + 1h;
  Hub hub;
  int present = 0;
  int requests = 0;
  int waiting = 0;
  int receipts = 0;
};

TEST_CASE("a link that dies in silence is noticed in 20 s, and a pong keeps one alive") {
  Bench bench;
  const auto dead = bench.connect();
  const auto alive = bench.connect();
  for (const auto& pipe : {dead, alive}) {
    pipe->received("");
    pipe->send({protocol::Welcome{}});
  }
  bench.wait(19999ms);
  CHECK(bench.present == 2);
  alive->received(R"({"type":"pong"})");
  bench.wait(1ms);
  CHECK(bench.present == 1);
  CHECK(dead->has_heard("timeout"));
  bench.wait(1s);
  CHECK((dead->closed && !alive->closed));
}

TEST_CASE("only the pong to the ping that asked for it is a receipt") {
  Bench bench;
  const auto pipe = bench.connect();
  pipe->received("");
  bench.wait(5s);
  pipe->ask_for_receipt();
  pipe->received(R"({"type":"list"})");
  pipe->received(R"({"type":"pong"})");  // To the ping before.
  CHECK(bench.receipts == 0);
  pipe->received(R"({"type":"pong"})");
  pipe->received(R"({"type":"pong"})");
  CHECK(bench.receipts == 1);
}

TEST_CASE("a connection without a welcome is closed after 30 s, and not pinged before it speaks") {
  Bench bench;
  const auto silent = bench.connect();
  const auto mumbling = bench.connect();
  mumbling->received_bytes();
  bench.wait(29999ms);
  CHECK((mumbling->heard.empty() && !silent->closed));
  bench.wait(1ms);
  CHECK(mumbling->has_heard(R"("cause":"no_hello")"));
  CHECK((silent->closed && silent->heard.empty()));  // It may be a browser's spare.
}

TEST_CASE("the referee hears at once of a request that must wait, for another or for the rate") {
  Bench bench{{.protocol = {.messages_per_second = 1}}};
  const auto pipe = bench.connect();
  for (const int waiting : {0, 0, 1}) {
    pipe->received(R"({"type":"list"})");
    CHECK(bench.waiting == waiting);
    bench.wait(0ms);
    if (waiting == 0) pipe->ready();
  }
  bench.wait(10s);
  pipe->received(R"({"type":"list"})");
  CHECK(bench.waiting == 2);
}

TEST_CASE("forty phones behind one router can load the page together") {
  Bench bench;
  for (int connection = 0; connection < 40 * 7; ++connection) bench.connect("192.168.1.9");
  CHECK(bench.present == 40 * 7);
}

TEST_CASE("lines that piled up while the server was not reading are no flood") {
  Bench bench;
  const auto pipe = bench.connect();
  pipe->send({protocol::Welcome{.limits = {.ping = 1h}}});
  int unread = 0;
  for (int line = 0; line < 300; ++line) {  // At the rate, while the first request is stuck.
    if (pipe->wants_input()) {
      pipe->received(R"({"type":"list"})");
    } else {
      ++unread;
    }
    bench.wait(50ms);
  }
  REQUIRE(unread > 150);
  for (; unread > 0; --unread) pipe->received(R"({"type":"list"})");
  CHECK(!pipe->has_heard("rate_limited"));
}

TEST_CASE("40 messages pass at once, then 20 a second, even after the client has closed") {
  Bench bench;
  const auto pipe = bench.connect();
  for (int line = 0; line < 140; ++line) pipe->received(R"({"type":"ping"})");
  pipe->input_ended();
  const auto pongs = [&] { return std::ranges::count(pipe->heard, '\n'); };
  bench.wait(49ms);
  CHECK(pongs() == 40);
  bench.wait(951ms);
  CHECK(pongs() == 60);
  bench.wait(4s);
  CHECK((pongs() == 140 && pipe->closed));
}

TEST_CASE("over 100 lines or 64 KiB waiting is a flood") {
  for (const auto& [lines, padding] : {std::pair{141, 0}, {57, 4000}}) {
    Bench bench;
    const auto pipe = bench.connect();
    const std::string line =
        R"({"type":"ping")" + std::string(static_cast<std::size_t>(padding), ' ') + "}";
    for (int sent = 1; sent < lines; ++sent) pipe->received(line);
    CHECK(bench.present == 1);
    pipe->received(line);
    bench.wait(0ms);
    CHECK(pipe->has_heard("rate_limited"));
  }
}

TEST_CASE("one request is in flight; pings pass it, and a backlog only stops the reading") {
  Bench bench{{.protocol = {.messages_per_second = 0}}};
  const auto pipe = bench.connect();
  for (int line = 0; line < 101; ++line) pipe->received(R"({"type":"list"})");
  pipe->received(R"({"type":"ping"})");
  bench.wait(25s);
  CHECK((bench.requests == 1 && bench.present == 1 && pipe->has_heard("pong") &&
         !pipe->wants_input()));
  pipe->ready();
  bench.wait(0ms);
  CHECK((bench.requests == 2 && pipe->wants_input()));
}

TEST_CASE(
    "a client that does not read is dropped, and so is the largest queue when memory is short") {
  const protocol::RecordPage kibibyte{.text = std::string(1024 - 56, 'x')};
  REQUIRE(encoded(protocol::Message{kibibyte}).size() + 1 == 1024);
  Bench bench{{.max_queued_bytes = std::size_t{300} * 1024}};
  const auto queue = [&](int kib) {
    auto pipe = bench.connect();
    pipe->reads = false;
    for (int line = 0; line < kib; ++line) pipe->send({kibibyte});
    bench.wait(0ms);
    return pipe;
  };
  CHECK(queue(257)->closed);
  const auto largest = queue(256);
  CHECK_FALSE(largest->closed);
  CHECK_FALSE(queue(45)->closed);
  CHECK(largest->closed);
}

TEST_CASE("one address cannot take all the slots, but loopback may") {
  Bench bench{{.max_connections = 4}};
  for (int tries = 0; tries < 100; ++tries) bench.connect("192.168.1.9");
  CHECK(bench.present == 2);
  CHECK(bench.connect("::ffff:192.168.1.9")->has_heard("server_full"));
  bench.connect("192.168.1.10");
  CHECK(bench.present == 3);

  Bench local{{.max_connections = 4}};
  for (int tries = 0; tries < 100; ++tries) local.connect();
  CHECK(local.present == 4);
  CHECK(local.hub.size() <= 4 + Hub::max_refused);
}

TEST_CASE("a trusted proxy's connections count against its clients, and take one place each") {
  Bench bench{{.max_connections = 6, .trusted_proxies = {address("203.0.113.1")}}};
  for (int tries = 0; tries < 100; ++tries) bench.forward("203.0.113.1", "192.168.1.9");
  CHECK(bench.present == 3);
  CHECK(bench.hub.size() == 3 + Hub::max_refused_per_address);
  for (int tries = 0; tries < 4; ++tries) bench.forward("203.0.113.1", "192.168.1.10");
  CHECK(bench.present == 6);

  Bench unnamed{{.max_connections = 6, .trusted_proxies = {address("203.0.113.1")}}};
  for (int tries = 0; tries < 7; ++tries) unnamed.connect("203.0.113.1");
  CHECK(unnamed.present == 6);
}

TEST_CASE("peers from beyond the LAN are refused unless the operator allows them") {
  Bench bench{{.also_allowed = {*Network::parse("198.51.100.128/25")}}};
  for (const char* peer :
       {"::1", "10.1.2.3", "172.31.0.1", "169.254.1.1", "fe80::1", "fd00::1", "198.51.100.129"}) {
    CHECK_FALSE(bench.connect(peer)->closed);
  }
  for (const char* peer : {"172.32.0.1", "198.51.100.127", "::ffff:203.0.113.1", "2001:db8::1"}) {
    CHECK(bench.connect(peer)->closed);
  }
}

TEST_CASE("the join address is the LAN's, not a VPN's or a container bridge's") {
  std::vector<Interface> box{{"lo", 1, {address("127.0.0.1")}}, {"eth0", 2, {address("fe80::1")}}};
  CHECK_FALSE(lan_address(box));
  box.push_back({"docker0", 3, {address("172.17.0.1")}});
  box.push_back({"office", 4, {address("10.8.0.2")}, true, true});
  box.push_back({"eth1", 5, {address("169.254.3.3")}});
  box.push_back({"wlan0", 6, {address("192.168.1.20")}});
  CHECK(lan_address(box)->text() == "192.168.1.20");
}

}  // namespace
}  // namespace battisi::net
