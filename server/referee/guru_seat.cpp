#include "server/referee/guru_seat.hpp"

#include <algorithm>
#include <limits>

#include "battisi/engine/random.hpp"

namespace battisi::referee {

void start_thinking(Match& match, SearchId search, Context& context) {
  const GameRecord& record = match.record();
  match.plan = GuruPlan{search, context.now + record.guru.pace};
  const std::uint64_t seed =
      scramble(static_cast<std::uint64_t>(record.guru.seed)) + record.actions.size();
  const Side side = match.state().turn();
  StartSearch start{search, match.game(), record.seats[side]->guru, seed, record.guru.think};
  if (record.clock) {
    start.time_left = match.time_left(side, context.now);
    start.increment = record.clock->increment;
  }
  context.emit(std::move(start));
}

void stop_thinking(Match& match, Context& context) {
  if (match.plan && !is_pacing(match)) context.emit(CancelSearch{match.plan->search});
  match.plan.reset();
}

void take_answer(Match& match, SearchAnswer answer) {
  match.plan->path = std::move(answer.path);
  match.plan->nodes = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(answer.nodes, std::numeric_limits<std::uint32_t>::max()));
  match.guru_score = answer.score;
}

Ruling next_guru_hop(const Match& match, Instant now) {
  using protocol::You;
  const Caller guru{match, match.record().seats_guru(Side::red) ? You::red : You::blue, now};
  const Path& path = match.plan->path;
  const std::int64_t seq = match.record().seq;
  if (path.size() > 2)
    return rule_on(guru, protocol::request::Move{{}, seq, path[0].number(), path[1].number()});
  // The last hop goes as a turn, which also ends a chain that the Guru leaves open.
  protocol::request::Turn turn{{}, seq, {}};
  for (const Point point : path) turn.path.push_back(point.number());
  return rule_on(guru, turn);
}

void guru_hopped(Match& match, Instant now) {
  if (!match.state().chain()) return match.plan.reset();
  match.plan->path.erase(match.plan->path.begin());
  match.plan->next_hop = now + match.record().guru.pace;
  match.plan->nodes = 0;
}

}  // namespace battisi::referee
