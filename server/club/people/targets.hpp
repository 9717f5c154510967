// The player whom an organiser acts on.
#pragma once

#include "battisi/engine/text.hpp"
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

// Whoever has borrowed an organiser's phone, or found their card, must not shut them out.
inline void refuse_if_key_needed(const records::PlayerRecord& player) {
  if (player.is_organiser && player.has_plain_token)
    refuse(refusal(cause::key_needed, "an organiser must enter the key on this phone first"));
}

// An id from a list that was read before a merge must not hit the one who remains.
inline void refuse_if_merged(const std::string& id_or_name, const records::PlayerRecord& found) {
  if (typed_player_id(id_or_name).value_or(found.id) == found.id) return;
  const std::string id = records::player_id_text(found.id);
  refuse(
      refusal(cause::was_merged, excerpt(id_or_name) + " was merged into " + id, {.player = id}));
}

inline Task<records::FoundPlayer> find_target(const Asker& asker, Errand& errand,
                                              const std::string& id_or_name) {
  records::FoundPlayer found = co_await asker.find_player(id_or_name);
  refuse_if_merged(id_or_name, *found.player);
  aim_at(errand, *found.player);
  co_return found;
}

inline protocol::Notice notice_to_target(const Errand& errand) {
  return {errand.entry.action, public_player(*errand.entry.player)};
}

inline Done done_to_target(const Errand& errand) { return {public_player(*errand.entry.player)}; }

}  // namespace battisi::club
