#include "ai/lab/self_play.hpp"

#include <cmath>
#include <ranges>

#include "ai/endgame/tables.hpp"
#include "ai/lab/parallel.hpp"
#include "ai/lab/starts.hpp"

namespace battisi::lab {
namespace {

using ai::Role;

// A label is this much the next position's label, and for the rest its own search's score.
constexpr float trust_in_future = 0.85F;
// A later win is worth less, which gives won positions a slope to climb.
constexpr float discount = 0.998F;
constexpr int turns_per_random_step = 60;
constexpr int table_samples_per_game = 4;

struct Visit {
  Position position;
  Role role;
  std::optional<float> searched;  // Absent on the classic Guru's turns.
  bool captured = false;
  bool random = false;
};

float value_of(ai::Ending ending) {
  if (ending.outcome == ai::Proven::draw) return 0;
  const float size = std::pow(discount, static_cast<float>(2 * ending.turns));
  return ending.outcome == ai::Proven::win ? size : -size;
}

std::optional<float> final_value(const Position& position, const ai::Tables& tables) {
  if (const auto result = result_of(position, {})) return result->winner ? -1.0F : 0.0F;
  if (tables.covers(position)) return value_of(tables.probe(position));
  return std::nullopt;
}

// TD(lambda), backwards from the end. The search resolves captures itself, so positions in which
// one was best are left out.
std::vector<Sample> label(const std::vector<Visit>& visits, float value) {
  std::vector<Sample> samples;
  for (const Visit& visit : std::views::reverse(visits)) {
    value *= -discount;
    if (visit.searched) {
      value = std::lerp(*visit.searched * discount, value, visit.random ? 0 : trust_in_future);
    }
    if (!visit.captured) samples.push_back({visit.position, visit.role, value});
  }
  return samples;
}

Move move_of(const Path& path) {
  Bitboard captured = 0;
  for (std::size_t hop = 1; hop < path.size(); ++hop) {
    if (const auto over = between(path[hop - 1], path[hop])) captured |= over->mask();
  }
  return {path.front(), path.back(), captured};
}

class Pupil {
 public:
  explicit Pupil(const SelfPlay& plan)
      : plan_(plan),
        equal_({.judgement = {plan.network, Role::equal, 0}, .own_score = true}),
        stronger_({.judgement = {plan.network, Role::stronger, 0}, .own_score = true}) {}

  std::vector<Sample> play(Random random) {
    Position position = training_start(random);
    Role role = Role::equal;
    if (random.one_in(2)) role = random.one_in(2) ? Role::stronger : Role::weaker;
    const int classic_nodes = plan_.nodes * random.between(1, 4);
    ai::Question question{.tables = plan_.tables};
    std::vector<Visit> visits;
    for (; !final_value(position, *plan_.tables); role = opposite(role)) {
      const bool classic = role == Role::weaker;
      question.state = {position, {}};
      question.level = classic ? ai::Level::hard : ai::Level::master;
      question.seed = random.next();
      question.max_nodes = static_cast<std::uint64_t>(classic ? classic_nodes : plan_.nodes);
      const ai::Answer answer = (role == Role::equal ? equal_ : stronger_).think(question);
      Move move = move_of(answer.path);
      Visit visit{position, role, std::nullopt, move.captured() != 0};
      if (!classic) visit.searched = std::tanh(static_cast<float>(answer.score) / ai::score_scale);
      visit.random = role == Role::equal && random.one_in(turns_per_random_step);
      if (visit.random) move = random_move(position, random);
      visits.push_back(visit);
      question.history.push_back(position);
      if (move.captured() != 0) question.history.clear();
      position = position.after(move);
    }
    std::vector<Sample> samples = label(visits, *final_value(position, *plan_.tables));
    add_table_samples(samples, random);
    return samples;
  }

 private:
  // Games stop where the tables begin, but the Guru must also play on without them.
  void add_table_samples(std::vector<Sample>& samples, Random& random) const {
    for (int tries = 0; tries < table_samples_per_game; ++tries) {
      const int beads = random.between(std::min(4, plan_.tables->beads()), plan_.tables->beads());
      const int mover = random.between(1, beads - 1);
      Position position = scattered(random, mover, beads - mover);
      position.quiet = random.between(0, 1) * random.between(0, Rules{}.draw_turns - 1);
      if (position.jumpers() != 0) continue;
      samples.push_back({position, static_cast<Role>(random.between(0, 2)),
                         value_of(plan_.tables->probe(position))});
    }
  }

  const SelfPlay& plan_;
  ai::Guru equal_;
  ai::Guru stronger_;
};

}  // namespace

std::vector<Sample> play_for_samples(const SelfPlay& plan) {
  std::vector<std::vector<Sample>> by_game(static_cast<std::size_t>(plan.games));
  share_jobs(plan.games, plan.threads, [&] {
    return [&, pupil = Pupil{plan}](int job) mutable {
      const auto game = static_cast<std::size_t>(job);
      by_game[game] = pupil.play(Random{scramble(plan.seed + game)});
      return true;
    };
  });
  std::vector<Sample> samples;
  for (const auto& each : by_game) samples.insert(samples.end(), each.begin(), each.end());
  return samples;
}

}  // namespace battisi::lab
