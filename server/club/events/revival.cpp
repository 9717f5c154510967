#include "server/club/events/revival.hpp"

#include <algorithm>

#include "server/scoring/knockout.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

Task<std::set<EntrantId>> barred_entrants(const Asker& asker, const EventRecord& event) {
  std::set<EntrantId> barred;
  PeopleQuery query{.among = std::vector<PlayerId>{}, .most = protocol::max_entrants};
  for (const EntrantRecord& entrant : event.entrants) {
    if (const auto player = parse_player_id(entrant.id)) {
      query.among->push_back(*player);
      barred.insert(entrant.id);
    }
  }
  std::ranges::sort(*query.among);
  const FoundPeople allowed = co_await asker.load("an event's entrants", query);
  for (const auto& player : allowed.players) barred.erase(player_id_text(player.id));
  co_return barred;
}

void add_revival(const LiveEvents& events, const EventRecord& event,
                 const std::set<EntrantId>& barred, EventChange& change) {
  if (!event.header.finished) return;
  refuse_if(events.check_room());
  if (!change.header) change.header = event.header;
  change.header->finished = false;
  for (EntrantRecord entrant : event.entrants) {
    if (!barred.contains(entrant.id)) continue;
    entrant.membership = Membership::removed;
    change.entrants.push_back(std::move(entrant));
  }
}

Task<> revive_for_correction(const LiveEvents& events, const Asker& asker, const Errand& errand,
                             const EventRecord& event, const PairingRecord& game) {
  if (!scoring::must_run_again_to_correct(event, game)) co_return;
  const std::set<EntrantId> barred = co_await barred_entrants(asker, event);
  EventChange change{event.header.id};
  add_revival(events, event, barred, change);
  co_await errand.save(change);
}

}  // namespace battisi::club
