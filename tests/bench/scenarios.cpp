#include "tests/bench/scenarios.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <future>
#include <thread>

#include "ai/guru.hpp"
#include "server/store/live/store.hpp"
#include "server/store/tables/game_rows.hpp"
#include "tests/bench/crowd.hpp"
#include "tests/bench/relay.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::bench {
namespace {

using namespace std::chrono_literals;
namespace request = protocol::request;
using Clock = std::chrono::steady_clock;
using Ms = std::chrono::duration<double, std::milli>;

// Gives the CPU time of a move, in microseconds.
double report(const char* name, const Measured& measured) {
  const auto moves = static_cast<double>(measured.latency_ms.size());
  const double cpu = Ms{measured.after.cpu - measured.before.cpu}.count() * 1000 / moves;
  std::printf(
      "%-8s %7.1f us CPU a move %7.0f moves/s  p50 %5.2f ms  p99 %5.2f ms  peak %5.1f MB %6.0f "
      "bytes written a hop\n",
      name, cpu, moves / measured.seconds, percentile(measured.latency_ms, 0.5),
      percentile(measured.latency_ms, 0.99), measured.after.peak_mb,
      (measured.after.bytes_written - measured.before.bytes_written) / moves);
  return cpu;
}

// Calls `take` with the position before each stored turn of `hard`, and with its nodes.
void for_each_turn_of_hard(const std::filesystem::path& data, const auto& take) {
  store::Database database{data / store::database_name, store::Access::write};
  store::fold_journal(database);
  for (store::Rows rows =
           database.query(store::select_games(database) + "WHERE blue_level = 'hard'");
       rows.next();) {
    rows.integer();  // Its entry.
    const records::GameRecord record = store::read_game(rows);
    for (const PlayedTurn& played : records::replay(record).turns()) {
      if (played.turn.side == Side::blue)
        take(played.before, std::uint64_t{record.actions[played.first_action].nodes});
    }
  }
}

// It leaves out the turns that a search finishes early.
std::uint64_t fewest_nodes_when_cut_short(const std::filesystem::path& data) {
  ai::Guru guru;
  std::uint64_t fewest = UINT64_MAX;
  for_each_turn_of_hard(data, [&](const State& before, std::uint64_t nodes) {
    if (nodes < fewest && guru.think({before, ai::Level::hard, 0, nodes + 1}).nodes > nodes)
      fewest = nodes;
  });
  return fewest;
}

// Makes Red's first hop of a new game, awaits the Guru's answer and resigns.
void play_one_turn(LineSocket& client, const request::Create& terms) {
  const auto begun = client.ask<protocol::GameState>(terms);
  const Hop hop = begun.legal.front();
  client.send(request::Move{begun.game, begun.seq, hop.from.number(), hop.to.number()});
  client.await([](const protocol::GameState& state) {
    return state.seq > 1 && state.position.turn == Side::red;
  });
  client.send(request::Resign{begun.game});
  client.await([](const protocol::GameState& state) { return state.result.has_value(); });
}

double mean_nodes_of_hard(bool beside_a_stream) {
  constexpr int turns = 5;
  const test::ScratchFolder data;
  {
    const Process daemon = Process::daemon(data.path, {"--rate", "0", "--guru-threads", "1"});
    const std::jthread stream{[&](const std::stop_token& stop) {
      LineSocket client{daemon.port()};
      client.ask<protocol::Welcome>(request::Hello{"Asif"});
      for (auto next = Clock::now(); beside_a_stream && !stop.stop_requested();) {
        play_one_turn(client, {.level = "easy", .think = 10ms, .pace = 0ms});
        std::this_thread::sleep_until(next += 100ms);
      }
    }};
    LineSocket client{daemon.port()};
    client.ask<protocol::Welcome>(request::Hello{"Riya"});
    for (int turn = 0; turn < turns; ++turn) play_one_turn(client, {.level = "hard", .pace = 0ms});
  }
  std::uint64_t total = 0;
  for_each_turn_of_hard(data.path, [&](const State&, std::uint64_t nodes) { total += nodes; });
  return static_cast<double>(total) / turns;
}

// Player 1 sits in every game, which is the hardest case for a list by player.
void fill_archive(const std::filesystem::path& data, int games) {
  Random random{1};
  std::vector<records::GameRecord> samples(100);
  for (records::GameRecord& record : samples) {
    const Game game = test::random_game(random, {}, 100000);
    for (const Action action : game.actions()) record.actions.push_back({action, 2500});
    record.status = records::Status::finished;
    record.result = game.state().result();
    record.finished.emplace();
  }
  store::Store store{data};
  const std::uint64_t key = store.restored().id_key;
  std::vector<records::Save> batch;
  for (int serial = 0; serial < games; ++serial) {
    records::GameRecord record = random.pick(samples);
    record.id = records::game_id_for(record.serial = serial, key);
    record.seats = {records::SeatRecord{1, "Riya"}, records::SeatRecord{2 + serial % 1000, "Asif"}};
    batch.push_back({.writes = {std::move(record)}});
    if (batch.size() == 20000 || serial + 1 == games) store.commit(std::exchange(batch, {}));
  }
}

}  // namespace

double percentile(std::vector<double> samples, double share) {
  if (samples.empty()) throw std::runtime_error{"nothing was measured"};
  const auto place = samples.begin() +
                     static_cast<std::ptrdiff_t>(share * static_cast<double>(samples.size() - 1));
  std::ranges::nth_element(samples, place);
  return *place;
}

void measure_moves(Load load, int sync_ms) {
  const bool also_websocket = std::exchange(load.websocket, false);
  const auto on_daemon = [&](const char* name) {
    const test::ScratchFolder data;
    return report(name, generate(Process::daemon(data.path, {"--rate", "0"}, sync_ms), load));
  };
  load.relay = true;
  const double floor =
      report("relay", generate(Process{[] { run_relay(Audience::the_pair); }}, load));
  load.relay = false;
  const double cost = on_daemon("battisid");
  std::printf("battisid takes %.2f times the relay's CPU\n", cost / floor);
  if (!also_websocket) return;
  load.websocket = true;
  std::printf("a WebSocket takes %.2f times the CPU of TCP\n", on_daemon("over /ws") / cost);
}

void measure_guru(const Load& load) {
  const test::ScratchFolder data;
  const Measured measured =
      generate(Process::daemon(data.path, {"--rate", "0", "--guru-threads", "1"}), load);
  std::printf(
      "%zu turns of the Guru: the slowest %.0f ms, the fewest nodes %llu; other games' p99 %.2f "
      "ms\n",
      measured.guru_turn_ms.size(), percentile(measured.guru_turn_ms, 1),
      static_cast<unsigned long long>(fewest_nodes_when_cut_short(data.path)),
      percentile(measured.latency_ms, 0.99));
}

void measure_watchers(int watchers) {
  const auto measure = [watchers](const char* name, const Process& server, bool is_relay) {
    std::optional<Crowd> crowd;
    Load load{.games = 1,
              .interval_ms = 100,
              .seconds = 30,
              .relay = is_relay,
              .ends_with_first_game = true};
    load.before_start = [&](const protocol::GameId& game) {
      crowd.emplace(server.port(), watchers, [&](LineSocket& watcher) {
        if (is_relay) return;
        watcher.ask<protocol::Welcome>(request::Hello{"Watcher"});
        watcher.ask<protocol::GameState>(request::Watch{game});
      });
      server.await_idle();
    };
    const Measured measured = generate(server, load);
    const double cost = report(name, measured);
    std::printf("         each watcher heard %.1f of %zu moves\n", crowd->lines_heard_by_each(),
                measured.latency_ms.size());
    return cost;
  };
  const double floor = measure("relay", Process{[] { run_relay(Audience::everyone); }}, true);
  const test::ScratchFolder data;
  const double cost = measure("battisid", Process::daemon(data.path, {"--rate", "0"}), false);
  std::printf("battisid takes %.2f times the relay's CPU\n", cost / floor);
}

void measure_expiry(int tables, int followers) {
  const test::ScratchFolder data;
  {
    const Process daemon = Process::daemon(data.path, {"--rate", "0"});
    std::deque<LineSocket> hosts;
    for (int table = 0; table < tables; ++table) {
      if (table % 16 == 0)
        hosts.emplace_back(daemon.port()).ask<protocol::Welcome>(request::Hello{"Host"});
      hosts.back().ask<protocol::GameState>(request::Create{});
    }
  }
  const auto expiry = Clock::now() + 5s;
  const Process daemon = Process::daemon(data.path, {"--rate", "0", "--reconnect-ms", "5000"});
  std::optional<Crowd> crowd;
  Load load{.games = 10, .interval_ms = 100, .seconds = 3};
  load.before_start = [&](const protocol::GameId& /*game*/) {
    crowd.emplace(daemon.port(), followers, [](LineSocket& follower) {
      follower.ask<protocol::Welcome>(request::Hello{"Follower"});
      follower.ask<protocol::GamesPage>(request::List{.follow = true});
    });
    if (Clock::now() > expiry) throw std::runtime_error{"the followers came too late"};
    std::this_thread::sleep_until(expiry);
  };
  const Measured measured = generate(daemon, load);
  daemon.await_idle();
  std::printf(
      "each follower heard %.0f listings; peak %.1f MB; in the first 3 s, bystanders' p99 %.1f ms "
      "and slowest %.1f ms\n",
      crowd->lines_heard_by_each(), daemon.usage().peak_mb, percentile(measured.latency_ms, 0.99),
      percentile(measured.latency_ms, 1));
}

void measure_fairness() {
  const double alone = mean_nodes_of_hard(false);
  const double beside = mean_nodes_of_hard(true);
  std::printf("hard searches %.0f nodes alone, and %.0f beside the stream: %.0f%%\n", alone, beside,
              100 * beside / alone);
}

void measure_beside(Load load, const std::filesystem::path& data, const std::string& script) {
  const Process daemon = Process::daemon(data, {});
  ::setenv("PORT", std::to_string(daemon.port()).c_str(), 1);
  ::setenv("DAEMON", std::to_string(daemon.pid()).c_str(), 1);
  std::future<int> status;
  load.goes_on = [&] {
    if (!status.valid())
      status = std::async(std::launch::async, [&] { return std::system(script.c_str()); });
    return status.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
  };
  const Measured measured = generate(daemon, load);
  if (status.get() != 0) throw std::runtime_error{"the script failed"};
  std::printf("%.1f s beside %d games: players' p50 %.2f ms, p99 %.2f ms, slowest %.0f ms\n",
              measured.seconds, load.games, percentile(measured.latency_ms, 0.5),
              percentile(measured.latency_ms, 0.99), percentile(measured.latency_ms, 1));
}

void measure_backup(const Load& load, int games) {
  const test::ScratchFolder data;
  fill_archive(data.path, games);
  const Process daemon = Process::daemon(data.path, {"--rate", "0"});
  const auto await_copy = [&](std::int64_t number) {
    for (const auto end = Clock::now() + 10min; Clock::now() < end;) {
      const std::vector<store::Backup> copies = store::find_backups(data.path);
      if (!copies.empty() && copies.front().number == number) return;
      std::this_thread::sleep_for(20ms);
    }
    throw std::runtime_error{"the daemon made no backup"};
  };
  await_copy(1);  // That of its start.
  ::sync();
  const Measured measured = generate_during(daemon, load, [&] {
    ::kill(daemon.pid(), SIGHUP);
    await_copy(2);
  });
  std::printf(
      "a backup of %d games took %.1f s beside %d in play: players' p50 %.2f ms, p99 %.2f ms, "
      "slowest %.0f ms\n",
      games, measured.seconds, load.games, percentile(measured.latency_ms, 0.5),
      percentile(measured.latency_ms, 0.99), percentile(measured.latency_ms, 1));
}

void measure_archive(int games, int idle_seconds) {
  using request::List;
  for (const int size : {0, games}) {
    const test::ScratchFolder data;
    fill_archive(data.path, size);
    const auto began = Clock::now();
    const Process daemon =
        Process::daemon(data.path, {"--rate", "0", "--ping-ms", "3600000", "--backups", "0"});
    const Ms start_up = Clock::now() - began;

    LineSocket client{daemon.port()};
    client.ask<protocol::Welcome>(request::Hello{"Riya"});
    std::vector<double> lists;
    for (int page = 0; page < 100; ++page) {
      const std::int64_t cursor = size - std::int64_t{size} * page / 100 + 1;
      for (const List& list : {List{.cursor = cursor}, List{.status = protocol::Status::waiting},
                               List{.player = "p1", .cursor = cursor}, List{.player = "p500"}}) {
        const auto asked = Clock::now();
        client.ask<protocol::GamesPage>(list);
        lists.push_back(Ms{Clock::now() - asked}.count());
      }
    }
    daemon.await_idle();  // It checks the whole archive after its start.
    const auto searched = Clock::now();
    client.ask<protocol::GamesPage>(List{.status = protocol::Status::finished, .name = "nobody"});
    const Ms search = Clock::now() - searched;
    const Usage before = daemon.usage();
    std::this_thread::sleep_for(std::chrono::seconds{idle_seconds});
    const Usage after = daemon.usage();
    std::printf(
        "%7d games: start-up %.0f ms, list p50 %.2f ms and slowest %.2f ms, a name that is not "
        "there %.1f ms; then idle: %.1f MB, "
        "%.0f bytes written\n",
        size, start_up.count(), percentile(lists, 0.5), percentile(lists, 1), search.count(),
        after.resident_mb, after.bytes_written - before.bytes_written);
  }
}

}  // namespace battisi::bench
