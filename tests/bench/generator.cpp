#include "tests/bench/generator.hpp"

#include <sys/epoll.h>

#include <deque>
#include <future>
#include <map>

#include "battisi/engine/random.hpp"
#include "tests/bench/line_socket.hpp"

namespace battisi::bench {
namespace {

using Clock = std::chrono::steady_clock;
namespace request = protocol::request;

constexpr std::chrono::seconds longest_setup{120};

double ms_since(Clock::time_point then) {
  return std::chrono::duration<double, std::milli>{Clock::now() - then}.count();
}

// A pair keeps its own copy of the game and only counts lines, so that the generator takes little
// of the machine. An illegal move would still show, as an error.
struct Table {
  enum class Step : std::uint8_t { hello, create, join, move } step = Step::hello;
  LineSocket* red = nullptr;
  LineSocket* blue = nullptr;  // Null against the Guru.
  int lines_awaited = 0;
  protocol::GameId game;
  State state;
  std::int64_t seq = 0;
  bool begun = false;
  Clock::time_point sent;
};

class Generator {
 public:
  Generator(const Process& server, const Load& load) : server_(server), load_(load) {}
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;
  ~Generator() { ::close(poll_); }

  Measured run() {
    const auto give_up = Clock::now() + longest_setup;
    const int tables = load_.games + load_.guru_games;
    while (begun_ < tables) {
      // A few at a time, as people arrive, and not ten thousand in one instant.
      while (std::ssize(tables_) < std::min(tables, begun_ + 100)) open_table();
      if (Clock::now() > give_up) throw std::runtime_error{"the games did not all begin"};
      turn_once();
    }
    if (load_.before_start) load_.before_start(tables_.front().game);
    measured_ = {.before = server_.usage()};
    const auto start = Clock::now();
    while (!is_over_ && Clock::now() < start + std::chrono::seconds{load_.seconds} &&
           (!load_.goes_on || load_.goes_on()))
      turn_once();
    measured_.seconds = ms_since(start) / 1000;
    measured_.after = server_.usage();
    return std::move(measured_);
  }

 private:
  LineSocket* connect(Table& table) {
    LineSocket& socket = sockets_.emplace_back(server_.port());
    if (load_.websocket) socket.become_websocket();
    owners_.push_back(&table);
    epoll_event event{EPOLLIN, {.u64 = sockets_.size() - 1}};
    checked(::epoll_ctl(poll_, EPOLL_CTL_ADD, socket.descriptor(), &event), "epoll_ctl");
    if (!load_.relay) socket.send(request::Hello{"Load generator"});
    return &socket;
  }

  void open_table() {
    Table& table = tables_.emplace_back();
    table.red = connect(table);
    if (std::ssize(tables_) <= load_.games) table.blue = connect(table);
    table.lines_awaited = 2;
    if (load_.relay) begin(table);
  }

  void turn_once() {
    while (!due_.empty() && due_.begin()->first <= Clock::now())
      move(*due_.extract(due_.begin()).mapped());
    std::array<epoll_event, 256> events{};
    const int ready = ::epoll_wait(poll_, events.data(), events.size(), 1);
    for (int each = 0; each < ready; ++each) {
      const std::uint64_t index = events[static_cast<std::size_t>(each)].data.u64;
      Table& table = *owners_[index];
      sockets_[index].receive([&](std::string_view line) {
        table.blue != nullptr ? take(table, line) : take_against_guru(table, line);
      });
    }
  }

  void take(Table& table, std::string_view line) {
    if (--table.lines_awaited > 0) return;
    if (table.step == Table::Step::create) {
      table.game = std::get<protocol::GameState>(protocol::decode_message(line)->body).game;
      table.blue->send(request::Join{table.game});
      table.step = Table::Step::join;
      table.lines_awaited = 2;
      return;
    }
    if (table.step == Table::Step::join) return begin(table);
    if (table.step == Table::Step::move) {
      measured_.latency_ms.push_back(ms_since(table.sent));
      if (!table.state.result())
        return move_at(table, table.sent + std::chrono::milliseconds{load_.interval_ms});
      is_over_ = load_.ends_with_first_game;
      if (is_over_) return;
      if (load_.relay) return begin(table);
    }
    table.red->send(request::Create{});
    table.step = Table::Step::create;
    table.lines_awaited = 1;
  }

  void begin(Table& table) {
    begun_ += std::exchange(table.begun, true) ? 0 : 1;
    table.state = State{};
    table.seq = 0;
    move_at(table,
            Clock::now() + std::chrono::microseconds{random_.between(0, load_.interval_ms * 1000)});
  }

  void move_at(Table& table, Clock::time_point when) {
    if (load_.interval_ms == 0) return move(table);
    due_.emplace(when, &table);
  }

  void move(Table& table) {
    const Hop hop = random_.pick(table.state.legal_hops());
    const LineSocket* mover = table.state.turn() == Side::red ? table.red : table.blue;
    table.state = *table.state.after({hop});
    table.step = Table::Step::move;
    table.lines_awaited = 2;
    table.sent = Clock::now();
    mover->send(request::Move{table.game, table.seq++, hop.from.number(), hop.to.number()});
  }

  // It answers at once, so the Guru always has every game to think about.
  void take_against_guru(Table& table, std::string_view line) {
    const protocol::Message message = *protocol::decode_message(line);
    const auto* state = std::get_if<protocol::GameState>(&message.body);
    begun_ += std::exchange(table.begun, true) ? 0 : 1;
    if (state != nullptr && state->last && state->last->side == Side::blue && !state->chain)
      measured_.guru_turn_ms.push_back(ms_since(table.sent));
    if (state == nullptr || state->result)
      return table.red->send(request::Create{.level = "hard", .pace = protocol::Millis{}});
    if (state->position.turn != Side::red) return;
    const Hop hop = random_.pick(state->legal);
    table.sent = Clock::now();
    table.red->send(request::Move{state->game, state->seq, hop.from.number(), hop.to.number()});
  }

  const Process& server_;
  const Load load_;
  const int poll_ = ::epoll_create1(EPOLL_CLOEXEC);
  Random random_{1};
  std::deque<Table> tables_;
  std::deque<LineSocket> sockets_;
  std::vector<Table*> owners_;  // Of each socket.
  std::multimap<Clock::time_point, Table*> due_;
  int begun_ = 0;
  bool is_over_ = false;
  Measured measured_;
};

}  // namespace

Measured generate(const Process& server, const Load& load) { return Generator{server, load}.run(); }

Measured generate_during(const Process& server, Load load, const std::function<void()>& work) {
  std::future<void> working;
  load.seconds = 120;
  load.goes_on = [&] {
    if (!working.valid()) working = std::async(std::launch::async, work);
    return working.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
  };
  Measured measured = generate(server, load);
  working.get();
  return measured;
}

}  // namespace battisi::bench
