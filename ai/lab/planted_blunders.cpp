#include "ai/lab/planted_blunders.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <stdexcept>

#include "ai/guru.hpp"
#include "ai/key_turns.hpp"
#include "ai/lab/planted_mistakes.hpp"
#include "ai/lab/starts.hpp"
#include "ai/parallel.hpp"

namespace battisi::lab {
namespace {

constexpr std::array losing_levels{ai::Level::casual, ai::Level::learner, ai::Level::greedy};
constexpr std::array winning_levels{ai::Level::greedy, ai::Level::steady, ai::Level::medium};
constexpr int least_beads_blundered = 3;
constexpr std::size_t fewest_turns = 60;
constexpr int most_attempts = 100'000;  // For one game. Some rules allow none.

struct PlantedGame {
  Game game;
  std::size_t blunder;
};

void play_surely(Game& game, const Path& path) {
  if (const auto refusal = game.play_turn(path)) throw std::logic_error{refusal->message};
}

// A step that loses that many beads to a plain search, where the beads are level and can stay so.
std::optional<Move> blunder_in(const Position& position, const Rules& rules, Random& random) {
  if (ai::lead_of(position) != 0) return std::nullopt;
  std::vector<Move> blunders;
  for_each_step(position, rules, [&](Move step) {
    const Position next = position.after(step);
    if (lead_in_sight(next, rules, 0) >= least_beads_blundered &&
        lead_in_sight(next, rules) >= least_beads_blundered)
      blunders.push_back(step);
  });
  if (blunders.empty() || lead_in_sight(position, rules) != 0) return std::nullopt;
  return random.pick(blunders);
}

// Nothing unless the blunder is punished and never made good, and its side loses a long game.
std::optional<PlantedGame> try_to_plant(const Rules& rules, ai::Guru& guru, Random& random) {
  const Side loser = random.pick(both_sides);
  BySide<ai::Level> levels;
  levels[loser] = random.pick(losing_levels);
  levels[other(loser)] = random.pick(winning_levels);
  const auto earliest = static_cast<std::size_t>(random.between(4, 24));
  Game game{level_opening(random), rules};
  std::optional<std::size_t> planted;
  std::size_t turns = 0;
  for (; !game.state().result(); ++turns) {
    const State state = game.state();
    if (planted && turns == *planted + 2 && ai::lead_of(state.position()) > -least_beads_blundered)
      return std::nullopt;
    // With the beads level again, something later must have decided the game.
    if (planted && state.turn() == loser && ai::lead_of(state.position()) >= 0) return std::nullopt;
    const bool is_time = !planted && turns >= earliest && state.turn() == loser;
    if (const auto step = is_time ? blunder_in(state.position(), rules, random) : std::nullopt) {
      planted = turns;
      play_surely(game, {step->from(), step->to()});
    } else {
      play_surely(game, guru.think({state, levels[state.turn()], random.next()}).path);
    }
  }
  if (!planted || turns < fewest_turns || game.state().result()->winner != other(loser))
    return std::nullopt;
  return PlantedGame{std::move(game), *planted};
}

PlantedGame planted_game(const Rules& rules, ai::Guru& guru, Random random) {
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    if (auto planted = try_to_plant(rules, guru, random)) return *std::move(planted);
  }
  throw std::runtime_error{"no long game with a large blunder came about under these rules"};
}

// What the punishing side has gained by the end of `line`.
int gain_in(const State& start, const std::vector<Path>& line) {
  Game game{start.position(), start.rules()};
  for (const Path& path : line) play_surely(game, path);
  const int lead = ai::lead_of(game.state().position());
  return (game.state().turn() == start.turn() ? lead : -lead) - ai::lead_of(start.position());
}

}  // namespace

BlundersFound review_planted_blunders(const BlunderPlanting& plan) {
  BlundersFound found;
  std::mutex mutex;
  share_jobs(plan.games, plan.threads, [&] {
    return [&, guru = ai::Guru{}, reviewer = ai::Reviewer{plan.review}](int number) mutable {
      const Random random{scramble(plan.seed) + static_cast<std::uint64_t>(number)};
      const auto [game, blunder] = planted_game(plan.rules, guru, random);
      const std::vector<PlayedTurn> played = game.turns();
      std::vector<ai::WeighedTurn> turns;
      int gain = 0;
      for (const PlayedTurn& each : played) {
        const auto [score, outlook, is_held, remark] =
            *reviewer.review(each, game.state().result());
        if (remark && turns.size() == blunder)
          gain = gain_in(played[blunder + 1].before, remark->line);
        turns.push_back({each.turn.side, ai::lead_of(each.before.position()), outlook,
                         remark ? std::optional{remark->cost} : std::nullopt});
      }
      const ai::KeyTurns key = ai::key_turns_of(turns, game.state().result());
      const std::lock_guard lock{mutex};
      found.decided += key.decided == blunder ? 1 : 0;
      found.among_worst += static_cast<int>(std::ranges::count(key.worst, blunder));
      found.punished += gain >= 2 ? 1 : 0;
      found.marks += static_cast<int>(
          std::ranges::count_if(turns, [](const auto& turn) { return turn.cost.has_value(); }));
      found.turns += static_cast<int>(turns.size());
      return true;
    };
  });
  return found;
}

}  // namespace battisi::lab
