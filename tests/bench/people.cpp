// The scenarios about people.
#include <sys/epoll.h>

#include <cstdio>
#include <deque>
#include <thread>

#include "server/store/live/store.hpp"
#include "tests/bench/line_socket.hpp"
#include "tests/bench/scenarios.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::bench {
namespace {

using Seconds = std::chrono::duration<double>;

// Half of the names are Bengali, which take longer to fold.
void fill_with_players(const std::filesystem::path& data, int players) {
  records::Save save;
  for (records::PlayerId id = 1; id <= players; ++id) {
    const std::string number = std::to_string(id);
    save.writes.emplace_back(records::PlayerRecord{
        id, (id % 2 == 0 ? "Riya Sen " : "রিয়া সেন ") + number, "t" + number});
  }
  store::Store{data, {.guests = players}}.commit({&save, 1});
}

// Each says hello, follows, and pages through who is here, as a client that shows them all would.
class Returning {
 public:
  Returning(std::uint16_t port, int people, Seconds within) {
    const auto began = std::chrono::steady_clock::now();
    for (auto quiet_since = began; std::ssize(sockets_) < people ||
                                   std::chrono::steady_clock::now() - quiet_since < Seconds{1};) {
      const double share = (std::chrono::steady_clock::now() - began) / within;
      while (std::ssize(sockets_) < people && static_cast<double>(sockets_.size()) < share * people)
        come(port);
      if (listen()) quiet_since = std::chrono::steady_clock::now();
      took_ = quiet_since - began;
    }
  }
  Returning(const Returning&) = delete;
  Returning& operator=(const Returning&) = delete;
  ~Returning() { ::close(poll_); }

  void print() const {
    const auto each = [&](std::int64_t all) {
      return static_cast<double>(all) / static_cast<double>(sockets_.size());
    };
    std::printf(
        "%zu came back and knew of each other in %.1f s, with %.0f pages and %.0f pushes each\n",
        sockets_.size(), took_.count(), each(pages_), each(pushes_));
  }

 private:
  void come(std::uint16_t port) {
    LineSocket& socket = sockets_.emplace_back(port);
    socket.send(protocol::request::Hello{.token = "t" + std::to_string(sockets_.size())});
    socket.send_line(R"({"type":"players","online":true,"follow":true})");
    epoll_event event{EPOLLIN, {.ptr = &socket}};
    checked(::epoll_ctl(poll_, EPOLL_CTL_ADD, socket.descriptor(), &event), "epoll_ctl");
  }

  bool listen() {
    const std::int64_t before = pages_ + pushes_;
    std::array<epoll_event, 256> events{};
    const int ready = std::max(0, ::epoll_wait(poll_, events.data(), events.size(), 2));
    for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(ready))) {
      auto& socket = *static_cast<LineSocket*>(event.data.ptr);
      socket.receive([&](std::string_view line) {
        if (line.starts_with(R"({"v":1,"type":"player",)")) ++pushes_;
        if (!line.starts_with(R"({"v":1,"type":"players",)")) return;
        ++pages_;
        const std::string next{line.substr(line.rfind(':') + 1)};
        if (next != "null}")
          socket.send_line(R"({"type":"players","online":true,"cursor":)" + next);
      });
    }
    return pages_ + pushes_ > before;
  }

  int poll_ = ::epoll_create1(EPOLL_CLOEXEC);
  std::deque<LineSocket> sockets_;
  std::int64_t pages_ = 0;
  std::int64_t pushes_ = 0;
  Seconds took_{};
};

}  // namespace

void measure_return(int people) {
  const test::ScratchFolder data;
  fill_with_players(data.path, people);
  const Process daemon = Process::daemon(data.path, {"--rate", "0"});
  const Measured measured = generate_during(daemon, {.games = 10, .interval_ms = 50}, [&] {
    Returning{daemon.port(), people, Seconds{4}}.print();
  });
  std::printf("peak %.1f MB; bystanders' p99 %.1f ms and slowest %.1f ms\n", daemon.usage().peak_mb,
              percentile(measured.latency_ms, 0.99), percentile(measured.latency_ms, 1));
}

void measure_finding(int players) {
  const test::ScratchFolder data;
  fill_with_players(data.path, players);
  const Process daemon = Process::daemon(data.path, {"--rate", "0", "--backups", "0"});
  daemon.await_idle();
  LineSocket client{daemon.port()};
  client.ask<protocol::Welcome>(protocol::request::Hello{.token = "t1"});
  std::vector<double> times;
  for (int round = 0; round < 10; ++round) {
    for (const std::string name : {"nobody", "RIYA", "সেন 7777", "sen 100"}) {
      const auto asked = std::chrono::steady_clock::now();
      client.send_line(R"({"type":"players","name":")" + name + R"("})");
      for (bool has_come = false; !has_come;)
        client.receive([&](std::string_view /*page*/) { has_come = true; });
      times.push_back(1000 * Seconds{std::chrono::steady_clock::now() - asked}.count());
    }
  }
  std::printf("a name among %d players: p50 %.1f ms and slowest %.1f ms\n", players,
              percentile(times, 0.5), percentile(times, 1));
}

}  // namespace battisi::bench
