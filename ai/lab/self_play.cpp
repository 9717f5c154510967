#include "ai/lab/self_play.hpp"

#include <cmath>
#include <ranges>

#include "ai/endgame/tables.hpp"
#include "ai/lab/starts.hpp"
#include "ai/master/pressure.hpp"
#include "ai/parallel.hpp"

namespace battisi::lab {
namespace {

using ai::Role;

// A later win is worth less, which gives won positions a slope to climb.
constexpr float discount = 0.998F;
constexpr int turns_per_random_step = 60;
constexpr int table_samples_per_game = 4;

struct Visit {
  Position position;
  Role role;
  std::optional<float> searched;  // Absent on the weaker player's turns.
  bool captured = false;
  bool random = false;
};

float value_of(ai::Ending ending) {
  if (ending.outcome == ai::Proven::draw) return 0;
  const float size = std::pow(discount, static_cast<float>(2 * ending.turns));
  return ending.outcome == ai::Proven::win ? size : -size;
}

std::optional<float> final_value(const Position& position, const SelfPlay& plan) {
  if (const auto result = result_of(position, plan.rules)) {
    if (!result->winner) return 0.0F;
    return result->winner == position.turn ? 1.0F : -1.0F;
  }
  if (plan.tables && plan.tables->covers(position)) return value_of(plan.tables->probe(position));
  return std::nullopt;
}

// The rest of such a game is long, and teaches little.
bool is_decided(const Position& position, int score) {
  constexpr int sure_score = 450;
  const int lead = ai::lead_of(position);
  return position.quiet >= 4 && std::abs(lead) >= 2 && (lead > 0 ? score : -score) >= sure_score;
}

// TD(lambda), backwards from the end. The search resolves captures itself, so positions in which
// one was best are left out.
std::vector<Sample> label(const std::vector<Visit>& visits, float value, float trust_in_future) {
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

class SelfPlayer {
 public:
  explicit SelfPlayer(const SelfPlay& plan)
      : plan_(plan),
        equal_(guru_for(Role::equal, plan.network)),
        stronger_(guru_for(Role::stronger, plan.network)),
        weaker_(guru_for(Role::equal, nullptr)) {}

  std::vector<Sample> play(Random random) {
    Position position = training_start(random, plan_.rules);
    Role role = Role::equal;
    if (!plan_.rules.forced_capture && random.one_in(2))
      role = random.one_in(2) ? Role::stronger : Role::weaker;
    const int weaker_nodes = plan_.nodes * random.between(1, 4);
    const bool may_stop_early = one_bead_tells(plan_.rules) && !random.one_in(4);
    const bool pressed = ai::presses(Role::stronger, plan_.rules);
    ai::Question question{.tables = plan_.tables};
    std::vector<Visit> visits;
    for (; !final_value(position, plan_); role = opposite(role)) {
      const bool weaker = role == Role::weaker;
      question.state = {position, plan_.rules};
      // Pressure is for a careful opponent, which the classic Guru is not.
      question.level = weaker && !pressed ? ai::Level::hard : ai::Level::master;
      question.seed = random.next();
      question.max_nodes = static_cast<std::uint64_t>(weaker ? weaker_nodes : plan_.nodes);
      const ai::Answer answer = player_as(role).think(question);
      Move move = move_of(answer.path);
      Visit visit{position, role, std::nullopt, move.captured() != 0};
      // The network is to learn what pressure leads to, and not the pay for it.
      const int pay = ai::presses(role, plan_.rules) ? ai::pressure(position, position.turn) : 0;
      if (!weaker)
        visit.searched = std::tanh(static_cast<float>(answer.score - pay) / ai::score_scale);
      if (may_stop_early && !weaker && is_decided(position, answer.score)) {
        return label(visits, *visit.searched, plan_.trust_in_future);
      }
      visit.random = role == Role::equal && may_step(position, plan_.rules) &&
                     random.one_in(turns_per_random_step);
      if (visit.random) move = random_move(position, random);
      visits.push_back(visit);
      question.history.push_back(position);
      if (move.captured() != 0) question.history.clear();
      position = position.after(move);
    }
    std::vector<Sample> samples =
        label(visits, *final_value(position, plan_), plan_.trust_in_future);
    if (plan_.tables) add_table_samples(samples, random);
    return samples;
  }

 private:
  ai::Guru& player_as(Role role) {
    if (role == Role::equal) return equal_;
    return role == Role::stronger ? stronger_ : weaker_;
  }

  ai::Guru guru_for(Role role, const ai::Network* network) const {
    // The network is to learn what lies outside a seal.
    const ai::Judgement judgement{role, plan_.bead_bonus, network, ai::Aim::result, false};
    return ai::Guru{{.judgement = judgement, .own_score = true}};
  }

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
  ai::Guru weaker_;  // As `master`, it has the network that this program was built with.
};

}  // namespace

std::vector<Sample> play_for_samples(const SelfPlay& plan) {
  std::vector<std::vector<Sample>> by_game(static_cast<std::size_t>(plan.games));
  share_jobs(plan.games, plan.threads, [&] {
    return [&, player = SelfPlayer{plan}](int job) mutable {
      const auto game = static_cast<std::size_t>(job);
      by_game[game] = player.play(Random{scramble(plan.seed + game)});
      return true;
    };
  });
  std::vector<Sample> samples;
  for (const auto& each : by_game) samples.insert(samples.end(), each.begin(), each.end());
  return samples;
}

}  // namespace battisi::lab
