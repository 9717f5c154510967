#include "server/club/entries.hpp"

#include <fmt/core.h>

#include "server/scoring/knockout.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {
namespace {

std::optional<Error> check_newcomer(const EventRecord& event, const EntrantRecord& entrant,
                                    bool is_by_organiser) {
  if (event.header.finished) return is_finished(event);
  if (event.round() > 0 && !is_by_organiser)
    return refusal(cause::event_begun, "the event has begun, so ask an organiser to enter you");
  const int limit = scoring::most_entrants(event.header);
  if (std::ssize(event.entrants) >= limit) {
    return refusal(cause::event_full, fmt::format("this event may have {} entrants", limit),
                   {.limit = limit});
  }
  if (event.round() > 0 && event.header.format == EventFormat::knockout &&
      !scoring::free_bye(event))
    return refusal(cause::draw_is_made,
                   "the draw is made, and has no free seat for " + entrant.name);
  return std::nullopt;
}

EventChanged with_entrant(const EventRecord& event, EntrantRecord entrant, bool is_by_organiser) {
  EventChange change{event.header.id};
  if (const EntrantRecord* known = event.find_entrant(entrant.id)) {
    if (entrant.nodes && entrant.nodes != known->nodes) {
      return refusal(cause::same_player,
                     fmt::format("{} is entered already, and a level plays once", entrant.id));
    }
    if (known->is_present()) return change;  // So a client may ask again after an outage.
    if (event.header.finished) return is_finished(event);
    if (known->membership == Membership::removed && !is_by_organiser)
      return refusal(cause::event_begun, "an organiser took you out, so ask one to enter you");
    entrant = *known;
    entrant.membership = Membership::present;
  } else {
    if (auto error = check_newcomer(event, entrant, is_by_organiser)) return *std::move(error);
    for (const EntrantRecord& other : event.entrants)
      entrant.seed = event.round() == 0 ? 0 : std::max(entrant.seed, other.seed + 1);
    if (const auto bye = event.header.format == EventFormat::knockout ? scoring::free_bye(event)
                                                                      : std::nullopt) {
      change.pairings = scoring::games_of({bye->games.front().red, entrant.id}, 1, bye->number(),
                                          event.header.games);
    }
  }
  entrant.entered_in = event.round();
  change.entrants.push_back(std::move(entrant));
  return change;
}

}  // namespace

Error is_finished(const EventRecord& event) {
  return refusal(cause::event_finished,
                 fmt::format("the event {} is finished", event_id_text(event.header.id)));
}

EntrantRecord entrant_for(const PlayerRecord& player) {
  return {player_id_text(player.id), player.name, player.is_bot};
}

EventChanged with_entrants(const EventRecord& event, const std::vector<EntrantRecord>& entrants,
                           bool is_by_organiser) {
  if (entrants.size() == 1) return with_entrant(event, entrants[0], is_by_organiser);
  EventRecord so_far = event;
  EventChange all{event.header.id};
  for (const EntrantRecord& entrant : entrants) {
    const EventChanged one = with_entrant(so_far, entrant, is_by_organiser);
    if (!one) return one;
    one->apply_to(so_far);
    all.entrants.insert(all.entrants.end(), one->entrants.begin(), one->entrants.end());
    all.pairings.insert(all.pairings.end(), one->pairings.begin(), one->pairings.end());
  }
  return all;
}

EventChanged without_entrant(const EventRecord& event, const EntrantId& id, Membership how) {
  if (event.header.finished) return is_finished(event);
  const EntrantRecord* entrant = event.find_entrant(id);
  if (entrant == nullptr) return refusal(cause::not_entered, printable(id) + " is not entered");
  EventChange change{event.header.id};
  if (event.round() == 0) {
    change.dropped_entrants = {id};
  } else if (entrant->membership != how && entrant->membership != Membership::removed) {
    change.entrants = {*entrant};
    change.entrants[0].membership = how;
  }
  return change;
}

EventChanged with_merger(const EventRecord& event, PlayerId from, PlayerId into) {
  const EntrantRecord& goes = *event.find_entrant(player_id_text(from));
  EntrantRecord stays = *event.find_entrant(player_id_text(into));
  if (scoring::share_a_round(event, goes.id, stays.id)) {
    return refusal(cause::share_a_round,
                   fmt::format("both have a board in one round of the event {}",
                               event_id_text(event.header.id)));
  }
  if (goes.is_present()) stays.membership = Membership::present;
  stays.entered_in = event.round();
  return EventChange{.event = event.header.id, .entrants = {stays}};
}

}  // namespace battisi::club
