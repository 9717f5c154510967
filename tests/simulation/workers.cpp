#include "tests/simulation/workers.hpp"

namespace battisi::test {

void Workers::carry_out(const referee::StartSearch& search) {
  if (search.offered_a_draw) {
    ++tally.club["draw judged"];
    return time.in_this_life_after(time.delay(3000), [this, id = search.id] {
      referee->searched(time.now, id, {.takes_draw = random.one_in(2)});
    });
  }
  State state = search.game.state();
  Path path{state.chain().value_or(random.pick(state.legal_hops()).from)};
  while (path.size() == 1 || (state.chain() && !(state.can_end_chain() && random.one_in(3)))) {
    auto hops = state.legal_hops();
    std::erase_if(hops, [&](Hop hop) { return hop.from != path.back(); });
    const Hop hop = random.pick(hops);
    path.push_back(hop.to);
    state = *state.after({hop});
  }
  ledger.guru_answered(search.game.state(), path);
  time.in_this_life_after(
      time.delay(3000), [this, id = search.id, path] { referee->searched(time.now, id, {path}); });
}

void Workers::carry_out(const referee::StartReview& review) {
  require(!std::exchange(is_reviewing, true), "the Guru has one review at a time");
  require(review.turns > 0 && review.from + review.turns <= review.game->turns().size(),
          "a review is of turns that were played");
  ++tally.club["review"];
  time.in_this_life_after(time.delay(3000), [this, turns = review.turns] {
    is_reviewing = false;
    referee->reviewed(time.now, std::vector<protocol::ReviewedTurn>(turns));
  });
}

void Workers::carry_out(const referee::Compute& compute) {
  compute.work();
  time.in_this_life_after(time.delay(1000), [this] { referee->computed(time.now); });
}

}  // namespace battisi::test
