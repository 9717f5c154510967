// The player whom an organiser acts on.
#pragma once

#include "server/club/errands.hpp"

namespace battisi::club {

// Only the operator acts on an organiser.
inline void aim_at(Errand& errand, const records::PlayerRecord& player) {
  const std::string id = records::player_id_text(player.id);
  if (player.is_organiser && errand.entry.by) {
    refuse(refusal(cause::is_organiser, id + " is an organiser, so only the operator may do that",
                   {.player = id}));
  }
  errand.entry.player = named(player);
}

inline Task<records::FoundPlayer> find_target(const Asker& asker, Errand& errand,
                                              const std::string& id_or_name) {
  records::FoundPlayer found = co_await asker.find_player(id_or_name);
  aim_at(errand, *found.player);
  co_return found;
}

inline Done done_to_target(const Errand& errand) { return {public_player(*errand.entry.player)}; }

}  // namespace battisi::club
