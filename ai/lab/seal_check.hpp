// Checks that a strategy never loses under the default rules. It trusts nothing of the search that
// found it: every hop goes through State, as in a refereed game.
#pragma once

#include <optional>

#include "ai/lab/seal_strategy.hpp"
#include "battisi/engine/expected.hpp"

namespace battisi::lab {

// Nothing if each of its fortresses holds, and it seals one in time against every reply.
std::optional<Problem> find_flaw(const Strategy& strategy);

}  // namespace battisi::lab
