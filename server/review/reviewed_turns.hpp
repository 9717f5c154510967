// The Guru's review in the wire's terms, for the daemon and for `battisi analyse`.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ai/review.hpp"
#include "battisi/protocol/review.hpp"

namespace battisi::review {

// Of some turns of a game with that result. None if it is stopped.
std::vector<protocol::ReviewedTurn> reviewed_turns(std::span<const PlayedTurn> played,
                                                   const std::optional<Result>& result,
                                                   ai::Reviewer& reviewer,
                                                   const ai::StopCheck& stop = {});

// Of all its turns.
protocol::KeyTurns key_turns_of(std::span<const PlayedTurn> played,
                                std::span<const protocol::ReviewedTurn> turns,
                                const std::optional<Result>& result);

}  // namespace battisi::review
