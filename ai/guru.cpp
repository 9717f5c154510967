#include "ai/guru.hpp"

#include <algorithm>
#include <cassert>

#include "ai/classic/greedy.hpp"
#include "ai/classic/search.hpp"
#include "ai/seal.hpp"

namespace battisi::ai {
namespace {

constexpr int least_advantage = 2 * bead_worth / 3;

// Like a casual player, it looks ahead on some turns and not on others. More noise at a fixed
// depth would not do: two turns of sight beat `easy` nine times in ten however noisy they are.
const ClassicStyle& casual_style(std::uint64_t seed) {
  constexpr int careful_percent = 30;
  return Random{~seed}.between(1, 100) <= careful_percent ? medium_style : easy_style;
}

// A level that is `master` with less sight.
struct Rung {
  std::uint64_t nodes;
  int depth;
  Lapses lapses;
  Aim aim = Aim::natural;
};

// Even with every lapse, the network's sense of danger would make it a match for `greedy`.
constexpr Rung learner{
    500, 1, {.threats = 85, .chains = 90, .captures = 40, .gaps = 95}, Aim::beads};
constexpr Rung steady{500, 1, {.threats = 55, .chains = 60, .gaps = 10}};
constexpr Rung skilled{800, deepest_search, {.chains = 1}};
constexpr Rung expert{5000, deepest_search, {}};

Answer think_as(const Rung& rung, const Question& question, HashTable& hash_table,
                const StopCheck& stop) {
  const Question bare{question.state, question.level, question.seed,
                      std::min(question.max_nodes, rung.nodes)};
  const Judgement judgement{.aim = rung.aim, .knows_seals = false};
  return master_search(bare, {.judgement = judgement, .deepest = rung.depth, .lapses = rung.lapses},
                       hash_table, stop);
}

}  // namespace

Answer Guru::think(const Question& question, const StopCheck& stop) {
  assert(!question.state.result());
  switch (question.level) {
    case Level::greedy: return greedy_search(question, stop);
    case Level::easy: return classic_search(question, easy_style, classic_table_, stop);
    case Level::casual:
      return classic_search(question, casual_style(question.seed), classic_table_, stop);
    case Level::medium: return classic_search(question, medium_style, classic_table_, stop);
    case Level::hard: return classic_search(question, hard_style, classic_table_, stop);
    case Level::learner: return think_as(learner, question, hash_table_, stop);
    case Level::steady: return think_as(steady, question, hash_table_, stop);
    case Level::skilled: return think_as(skilled, question, hash_table_, stop);
    case Level::expert: return think_as(expert, question, hash_table_, stop);
    case Level::master: break;
  }
  return master_search(question, master_style_, hash_table_, stop);
}

std::vector<Answer> Guru::best_turns(const Question& question, int wanted, const StopCheck& stop) {
  assert(wanted >= 1 && wanted <= (question.level == Level::master ? most_lines : 1));
  if (question.level != Level::master) {
    Answer answer = think(question, stop);
    if (answer.line.empty()) answer.line = {answer.path};
    return {answer};
  }
  const MasterStyle ranking{.judgement = impartial(), .own_score = true};
  return master_lines(question, wanted == 1 ? master_style_ : ranking, wanted, hash_table_, stop);
}

bool Guru::accepts_draw(Question question, Side side, const StopCheck& stop) {
  assert(!question.state.result());
  const State& state = question.state;
  const bool must_jump_on = state.turn() != side && state.chain() && !state.can_end_chain();
  if (!must_jump_on && cannot_lose(state.position(), other(side), state.rules())) return true;
  question.max_nodes = std::min(question.max_nodes, draw_offer_nodes);
  MasterStyle style{.judgement = impartial(), .own_score = true};
  style.judgement.knows_seals = false;  // One that is only within reach has still to be found.
  const int score = master_search(question, style, hash_table_, stop).score;
  return (state.turn() == side ? score : -score) < least_advantage;
}

}  // namespace battisi::ai
