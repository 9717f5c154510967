#include "ai/lab/arena.hpp"

#include <mutex>

#include "ai/parallel.hpp"

namespace battisi::lab {
namespace {

PlayedPair play_pair(const Match& match, std::size_t number, std::array<Player, 2>& players) {
  Random random{scramble(match.seed) + number};
  PlayedPair pair;
  for (std::size_t leg = 0; leg < 2; ++leg) {
    const Side first = both_sides[leg];
    Game& game = pair.games[leg] = Game{match.openings[number], match.rules};
    while (!game.state().result()) {
      const std::size_t mover = game.state().turn() == first ? 0 : 1;
      pair.efforts[mover] += players[mover].play(game, random.next());
    }
    pair.scored.emplace_back(game, first, game.state().result()->winner);
  }
  return pair;
}

}  // namespace

void play_match(const Match& match, const std::function<bool(const PlayedPair&)>& heard) {
  std::mutex mutex;
  bool wanted = true;
  share_jobs(static_cast<int>(match.openings.size()), match.threads, [&] {
    return [&, players = std::array{Player{match.entrants[0], match.tables},
                                    Player{match.entrants[1], match.tables}}](int job) mutable {
      const PlayedPair pair = play_pair(match, static_cast<std::size_t>(job), players);
      const std::scoped_lock lock{mutex};
      wanted = wanted && heard(pair);
      return wanted;
    };
  });
}

}  // namespace battisi::lab
