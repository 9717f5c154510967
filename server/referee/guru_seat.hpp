// The Guru's side of a match: asking for a search, and playing its answer one hop at a time.
#pragma once

#include "server/referee/context.hpp"
#include "server/referee/rulings.hpp"

namespace battisi::referee {

// It must be the Guru's turn.
void start_thinking(Match& match, SearchId search, Context& context);

// Forgets the plan, so that a late answer is dropped.
void stop_thinking(Match& match, Context& context);

void take_answer(Match& match, SearchAnswer answer);

// Whether it has its answer and only waits for the pace, which is not charged to its clock.
inline bool is_pacing(const Match& match) { return match.plan && !match.plan->path.empty(); }

// Its next hop, put through the same check as anyone's.
Ruling next_guru_hop(const Match& match, Instant now);

// Moves the plan on after that hop was committed.
void guru_hopped(Match& match, Instant now);

}  // namespace battisi::referee
