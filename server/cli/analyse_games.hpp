// `battisi analyse FILE`: the review of recorded games, on every core.
#pragma once

#include <string>

#include "ai/review.hpp"

namespace battisi::cli {

// `file` may be "-". A game that cannot be read is reported, and spoils no other. Gives the exit
// status.
int analyse_games(const std::string& file, const ai::ReviewSettings& settings, bool json);

}  // namespace battisi::cli
