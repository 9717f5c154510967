// `admin_pair`, and the organisers' list of unfinished games.
#pragma once

#include "server/club/games/game_edits.hpp"
#include "server/referee/games/game_lists.hpp"
#include "server/referee/games/lobby.hpp"

namespace battisi::club {

struct Pairing {
  Answer<admin::Pair> serve(const Asker& asker, const admin::Pair& pair) const;
  Answer<admin::Games> serve(const Asker& asker, const admin::Games& games) const;

  const referee::Context& context;
  referee::Sessions& sessions;
  const referee::Lobby& lobby;
  referee::NewGames& new_games;
  const referee::GameLists& lists;
  Errands& errands;
  const GameEdits& edits;
};

// Tells the game's players what the entry says, and gives the organiser's reply.
Done report_on_game(referee::Sessions& sessions, const records::AuditEntry& entry,
                    const records::GameRecord& record);

}  // namespace battisi::club
