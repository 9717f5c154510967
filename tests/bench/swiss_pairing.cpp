// Plays Swiss events out on paper, and times the pairing of each round.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "tests/club/events.hpp"

namespace {

using namespace battisi;

struct Case {
  int entrants = 0;
  int rounds = 0;
  bool has_absences = false;  // Some of these leave more rounds than the field can play.
};

// The better seed wins more often, as at a real event.
records::Outcome outcome_of(const records::PairingRecord& game, Case played, Random& random) {
  if (played.has_absences && random.one_in(20)) return test::no_show(random.pick(both_sides));
  const auto lead = *records::parse_player_id(*game.blue) - *records::parse_player_id(game.red);
  if (random.one_in(5)) return test::played(1);
  return test::played(random.between(-played.entrants, played.entrants) < lead ? 2 : 0);
}

void measure(Case played) {
  using Clock = std::chrono::steady_clock;
  constexpr int events = 3;
  Random random{1};
  std::vector<double> times;
  int paired = 0;
  for (int each = 0; each < events; ++each) {
    records::EventRecord event = test::event_of(records::EventFormat::swiss, played.entrants);
    event.header.rounds = played.rounds;
    while (!event.header.finished) {
      const auto began = Clock::now();
      const records::EventChange round{.pairings = scoring::next_round(event)};
      times.push_back(std::chrono::duration<double, std::milli>{Clock::now() - began}.count());
      if (round.is_empty()) break;
      round.apply_to(event);
      test::play_round(event, [&](const auto& game) { return outcome_of(game, played, random); });
      if (played.has_absences && random.one_in(4))
        test::leave(event, random.pick(event.entrants).id);
    }
    paired += event.round();
  }
  std::ranges::sort(times);
  std::printf("%3d entrants, %2d rounds%s: %d of %d paired, p50 %.1f ms and slowest %.1f ms\n",
              played.entrants, played.rounds, played.has_absences ? ", with absences" : "", paired,
              events * played.rounds, times[times.size() / 2], times.back());
}

}  // namespace

int main() {
  for (const bool has_absences : {false, true}) {
    for (const int entrants : {12, 19, 32, 50, 51, 101, 255, 256}) {
      measure({entrants,
               std::min(scoring::rounds_to_meet_all(entrants), protocol::max_swiss_rounds),
               has_absences});
    }
  }
}
