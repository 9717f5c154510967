// A player as they are once the turn has come, without a load that holds up the other errands.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/people/player_changes.hpp"

namespace battisi::club {

struct PlayerTurn {
  records::FoundPlayer found;  // It may have no player.
  Errand errand;
};

template <class Query>
Task<PlayerTurn> begin_with_player(Errands& errands, const PlayerChanges& changes,
                                   const Asker& asker, Query query) {
  for (int tries = 0; tries < referee::StoreJobs::most_tries; ++tries) {
    records::FoundPlayer found = co_await asker.load("a player", query);
    const PlayerChanges::Mark read_at = changes.mark();
    Errand errand = co_await errands.begin(asker);
    if (!found.player || !changes.has_changed(found.player->id, read_at))
      co_return PlayerTurn{std::move(found), std::move(errand)};
  }
  refuse(referee::storage_unavailable());
}

}  // namespace battisi::club
