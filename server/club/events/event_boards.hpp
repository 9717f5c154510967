// Finding an event's boards for an organiser, and changing the games that are in play at them.
#pragma once

#include <functional>

#include "server/club/games/game_edits.hpp"
#include "server/scoring/boards.hpp"

namespace battisi::club {

// It refuses if there is none, or only a bye.
scoring::Board find_board(const records::EventRecord& event, int round, int number);

// The refusal names their boards, and has the first one's game.
std::optional<Error> check_none_in_play(std::span<const records::PairingRecord> games);

// Nothing for a game that is to stay as it is.
using ReviseGame = std::function<std::optional<records::GameRecord>(const referee::Match&)>;

// In one commit with `also`.
Task<> revise_games_in_play(const GameEdits& edits, std::span<const records::PairingRecord> among,
                            const ReviseGame& revise, const std::vector<records::Write>& also);

}  // namespace battisi::club
