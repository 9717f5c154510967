// The changes of a game's status, which requests and time bring about alike.
#pragma once

#include "server/referee/match/match.hpp"

namespace battisi::referee {

// Each takes an unfinished game.
GameRecord finished(GameRecord record, Ending result);
GameRecord aborted(GameRecord record);
GameRecord paused(GameRecord record, PauseKind pause);
GameRecord resumed(GameRecord record);
// A loss by flag or absence. Nobody loses without having played, so it may be an abort.
GameRecord forfeited(const Match& match, Side loser, Reason reason, Instant now);

}  // namespace battisi::referee
