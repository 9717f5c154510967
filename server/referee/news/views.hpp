// A match as the messages that describe it.
#pragma once

#include "server/referee/match/match.hpp"

namespace battisi::referee {

// As a watcher sees it.
protocol::GameState state_of(const Match& match, const Context& context);
protocol::OwnView own_view_of(const Match& match, std::optional<protocol::You> you, Instant now);
protocol::GameState state_of(const Match& match, std::optional<protocol::You> you,
                             const Context& context);
protocol::Listing listing_of(const Match& match, const Context& context);
protocol::Challenged challenge_of(const GameRecord& waiting);

}  // namespace battisi::referee
