// The scenarios about events and ratings.
#include <algorithm>
#include <csignal>
#include <cstdio>

#include "battisi/protocol/codec.hpp"
#include "server/store/live/store.hpp"
#include "tests/bench/entrants.hpp"
#include "tests/bench/scenarios.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::bench {
namespace {

namespace admin = protocol::admin;

// Programs, and after them an organiser.
records::Save club_of(int players) {
  records::Save save;
  for (records::PlayerId id = 1; id <= players; ++id) {
    const std::string number = std::to_string(id);
    save.writes.emplace_back(records::PlayerRecord{id, "Bot " + number, "t" + number, true});
  }
  save.writes.emplace_back(records::PlayerRecord{players + 1, "Organiser", "organiser"});
  save.writes.emplace_back(records::PlayerChange{.player = players + 1, .is_organiser = true});
  return save;
}

class Organiser {
 public:
  explicit Organiser(std::uint16_t port) : socket_(port) {
    socket_.ask<protocol::Welcome>(protocol::request::Hello{.token = "organiser"});
  }

  template <class Reply>
  Reply ask(protocol::AnyClubRequest request) {
    std::string line;
    protocol::encode(protocol::RequestLine{std::move(request), 1}, line);
    socket_.send_line(line);
    std::optional<Reply> reply;
    while (!reply) {
      socket_.receive([&](std::string_view text) {
        const protocol::MessageLine message = *protocol::decode_message_line(text);
        if (message.re) reply = message.body.get<Reply>();
      });
    }
    return *reply;
  }

  void order(protocol::AnyAdminRequest request) { ask<protocol::Done>(std::move(request)); }

  double ms_for(protocol::AnyAdminRequest request) {
    const auto asked = std::chrono::steady_clock::now();
    order(std::move(request));
    return 1000 * std::chrono::duration<double>{std::chrono::steady_clock::now() - asked}.count();
  }

  void open_swiss(int entrants, int rounds, std::optional<protocol::Millis> auto_break) {
    order(admin::CreateEvent{.name = "Open",
                             .clock = {std::chrono::minutes{10}},
                             .rounds = rounds,
                             .rules = protocol::RuleChoices{.stall = Stall::count},
                             .rated = true,
                             .auto_break = auto_break});
    admin::EnterPlayers enter{"e1"};
    for (int id = 1; id <= entrants; ++id) enter.players.push_back(records::player_id_text(id));
    order(enter);
  }

 private:
  LineSocket socket_;
};

// Works the points and tie-breaks out again from what the entrants saw. Nobody had a bye.
void check_standings(Organiser& organiser, const Scorebook& book, int entrants) {
  struct Sums {
    int halves = 0;
    int buchholz = 0;
    std::int64_t sonneborn_berger = 0;
    std::map<std::string, int> against;
  };
  std::map<std::string, Sums> sums;
  for (const auto& [id, game] : book.finished) {
    for (const Side side : both_sides) {
      const int halves = !game.winner ? 1 : game.winner == side ? 2 : 0;
      sums[game.players[side]].halves += halves;
      if (!sums[game.players[side]].against.emplace(game.players[other(side)], halves).second)
        throw std::runtime_error{"two entrants met twice"};
    }
  }
  for (auto& [id, own] : sums) {
    for (const auto& [opponent, halves] : own.against) {
      own.buchholz += sums.at(opponent).halves;
      own.sonneborn_berger += std::int64_t{halves} * sums.at(opponent).halves;
    }
  }
  std::vector<std::tuple<int, int, std::int64_t>> merits;
  for (std::optional<std::uint32_t> from = 0; from;) {
    const auto page =
        organiser.ask<protocol::StandingsPage>(protocol::request::Standings{"e1", from});
    for (const protocol::Standing& each : page.standings) {
      const Sums& own = sums.at(each.id);
      merits.emplace_back(each.points.halves, each.buchholz.halves, each.sonneborn_berger.quarters);
      if (merits.back() != std::tuple{own.halves, own.buchholz, own.sonneborn_berger})
        throw std::runtime_error{"the standing of " + each.id + " is wrong"};
    }
    from = page.next;
  }
  if (std::ssize(merits) != entrants || !std::ranges::is_sorted(merits, std::greater{}))
    throw std::runtime_error{"the standings are out of order"};
}

}  // namespace

void measure_swiss(int entrants, int rounds) {
  const test::ScratchFolder data;
  store::Store{data.path, {}}.commit(std::array{club_of(entrants)});
  const auto began = std::chrono::steady_clock::now();
  Scorebook book;
  Random random{1};
  double peak_mb = 0;
  for (int life = 1; life <= rounds + 1; ++life) {
    const Process daemon = Process::daemon(data.path, {"--rate", "0"});
    Entrants field{daemon.port(), entrants, book};
    if (life == 1) {
      Organiser organiser{daemon.port()};
      organiser.open_swiss(entrants, rounds, protocol::Millis{});
      organiser.order(admin::NextRound{"e1"});
    }
    // Some kills come while the round's boards are still being started.
    const int moves = random.one_in(3) ? 0 : random.between(0, 40 * entrants);
    field.play_until([&] {
      return (book.round >= life && book.moves_in_round >= moves) || book.round > life ||
             std::ssize(book.finished) == std::int64_t{entrants} / 2 * rounds;
    });
    if (life > rounds) {
      Organiser organiser{daemon.port()};
      check_standings(organiser, book, entrants);
    }
    peak_mb = std::max(peak_mb, daemon.usage().peak_mb);
    ::kill(daemon.pid(), SIGKILL);
  }
  std::printf("%zu games through %d kills in %.1f s, with the right standings; peak %.1f MB\n",
              book.finished.size(), rounds,
              std::chrono::duration<double>{std::chrono::steady_clock::now() - began}.count(),
              peak_mb);
}

void measure_pairing(int entrants, int rounds) {
  const test::ScratchFolder data;
  store::Store{data.path, {}}.commit(std::array{club_of(entrants)});
  const Process daemon = Process::daemon(data.path, {"--rate", "0"});
  Scorebook book;
  Entrants field{daemon.port(), entrants, book};
  Organiser{daemon.port()}.open_swiss(entrants, rounds, std::nullopt);
  std::vector<double> times;
  std::vector<double> latencies;
  for (int round = 1; round <= rounds; ++round) {
    const Measured measured = generate_during(daemon, {.games = 10, .interval_ms = 10}, [&] {
      times.push_back(Organiser{daemon.port()}.ms_for(admin::NextRound{"e1"}));
    });
    latencies.insert(latencies.end(), measured.latency_ms.begin(), measured.latency_ms.end());
    field.play_until(
        [&] { return std::ssize(book.finished) == std::int64_t{entrants} / 2 * round; });
  }
  std::printf("pairing a round and starting its boards: p50 %.0f ms and slowest %.0f ms\n",
              percentile(times, 0.5), percentile(times, 1));
  std::printf("bystanders' %zu moves meanwhile: p99 %.1f ms and slowest %.1f ms\n",
              latencies.size(), percentile(latencies, 0.99), percentile(latencies, 1));
}

void measure_correction(int games) {
  constexpr int players = 1000;
  const test::ScratchFolder data;
  const records::GameRecord first{
      .id = "K7QM2X",
      .seats = {records::SeatRecord{1, "Bot 1"}, records::SeatRecord{2, "Bot 2"}},
      .clock = {{std::chrono::minutes{10}}},
      .status = records::Status::finished,
      .seq = 2,
      .actions = {{{Hop{*Point::from_number(19), *Point::from_number(24)}}},
                  {{Hop{*Point::from_number(25), *Point::from_number(20)}}}},
      .result = Result{Side::red, Reason::resigned},
      .finished = records::WallTime{},
      .no_show = protocol::default_no_show,
      .strict = true,
      .rated = true};
  records::Save save = club_of(players);
  save.writes.emplace_back(first);
  save.writes.emplace_back(records::RatedResult{{1, first.id, {1, 2}, records::Points{2}}});
  Random random{1};
  for (int number = 2; number <= games; ++number) {
    const int red = random.between(1, players);
    const int blue = (red + random.between(0, players - 2)) % players + 1;
    save.writes.emplace_back(records::RatedResult{{number,
                                                   records::game_id_for(number, 1),
                                                   {red, blue},
                                                   records::Points{random.between(0, 2)}}});
  }
  store::Store{data.path, {}}.commit({&save, 1});
  const Process daemon = Process::daemon(data.path, {"--rate", "0", "--backups", "0"});
  daemon.await_idle();
  const Measured measured = generate_during(daemon, {.games = 10, .interval_ms = 10}, [&] {
    Organiser organiser{daemon.port()};
    const auto rating = [&] {
      const protocol::request::RatingHistory history{"p1"};
      return organiser.ask<protocol::RatingHistoryPage>(history).steps.at(0).rating;
    };
    const int before = rating();
    const double ms = organiser.ms_for(admin::SetResult{first.id, protocol::Verdict::blue});
    std::printf("correcting the first of %d rated games: %.0f ms; a rating went from %d to %d\n",
                games, ms, before, rating());
  });
  std::printf("peak %.1f MB; bystanders' p99 %.1f ms and slowest %.1f ms\n", daemon.usage().peak_mb,
              percentile(measured.latency_ms, 0.99), percentile(measured.latency_ms, 1));
}

}  // namespace battisi::bench
