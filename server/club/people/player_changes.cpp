#include "server/club/people/player_changes.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

void PlayerChanges::committed(const Write& write) {
  if (const auto* reseating = std::get_if<Reseating>(&write)) {
    latest_[reseating->from].changed = latest_[reseating->into.id].changed = ++mark_;
    latest_[reseating->into.id].name = reseating->into.name;
  }
  const auto* change = std::get_if<PlayerChange>(&write);
  if (change == nullptr) return;
  Latest& latest = latest_[change->player];
  if (change->name) latest.name = change->name;
  if (change->is_bot) latest.is_bot = change->is_bot;
  if (!change->name && !change->is_bot) latest.changed = ++mark_;
}

bool PlayerChanges::has_changed(PlayerId player, Mark since) const {
  const auto latest = latest_.find(player);
  return latest != latest_.end() && latest->second.changed > since;
}

bool PlayerChanges::rename_entrants(EventRecord& event) const {
  if (latest_.empty()) return false;
  bool has_renamed = false;
  for (EntrantRecord& entrant : event.entrants) {
    const auto latest = latest_.find(parse_player_id(entrant.id).value_or(0));
    if (latest == latest_.end()) continue;
    const EntrantRecord before = entrant;
    entrant.name = latest->second.name.value_or(entrant.name);
    entrant.is_bot = latest->second.is_bot.value_or(entrant.is_bot);
    has_renamed |= entrant != before;
  }
  return has_renamed;
}

}  // namespace battisi::club
