#include "server/club/events/entries.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "battisi/engine/random.hpp"
#include "battisi/engine/text.hpp"
#include "server/referee/sessions/rate_limiter.hpp"
#include "server/scoring/knockout.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

// So that no address is stored. It is never 0.
std::int64_t stamp_of(const std::string& address, EventId event) {
  auto bits = static_cast<std::uint64_t>(number_of(event));
  for (const char letter : address) bits = scramble(bits + static_cast<unsigned char>(letter));
  return static_cast<std::int64_t>(bits >> 33 | 1);
}

std::optional<Error> check_room(const EventRecord& event, const EntrantRecord& entrant) {
  const int limit = scoring::most_entrants(event.header);
  if (std::ssize(event.entrants) >= limit) {
    return refusal(cause::event_full, fmt::format("this event may have {} entrants", limit),
                   {.limit = limit});
  }
  const int share = limit / 2;
  if (entrant.entered_from != 0 && std::ranges::count(event.entrants, entrant.entered_from,
                                                      &EntrantRecord::entered_from) >= share) {
    return refusal(
        cause::address_entrants,
        fmt::format("{} have entered from your address, so ask an organiser to enter you", share),
        {.limit = share});
  }
  if (event.round() > 0 && event.header.format == EventFormat::knockout &&
      !scoring::free_bye(event))
    return refusal(cause::draw_is_made,
                   "the draw is made, and has no free seat for " + entrant.name);
  return std::nullopt;
}

EventChanged with_entrant(const EventRecord& event, EntrantRecord entrant) {
  EventChange change{event.header.id};
  const EntrantRecord* known = event.find_entrant(entrant.id);
  if (known != nullptr && entrant.nodes && entrant.nodes != known->nodes) {
    return refusal(cause::same_player,
                   fmt::format("{} is entered already, and a level plays once", entrant.id));
  }
  if (known != nullptr && known->is_present())
    return change;  // So a client may ask again after an outage.
  if (auto error = check_unfinished(event)) return *std::move(error);
  if (event.header.real_boards && level_of(entrant.id))
    return refusal(cause::real_boards, "the Guru cannot play on a real board");
  if (known != nullptr) {
    entrant = *known;
    entrant.membership = Membership::present;
  } else {
    if (auto error = check_room(event, entrant)) return *std::move(error);
    for (const EntrantRecord& other : event.entrants)
      entrant.seed = event.round() == 0 ? 0 : std::max(entrant.seed, other.seed + 1);
    if (const auto bye = event.header.format == EventFormat::knockout ? scoring::free_bye(event)
                                                                      : std::nullopt) {
      change.pairings = scoring::games_of({bye->games.front().red, entrant.id}, 1, bye->number(),
                                          event.header.games);
    }
  }
  if (EventHeader header = event.header; std::erase(header.taken_out, entrant.id) > 0)
    change.header = std::move(header);
  entrant.entered_in = event.round();
  change.entrants.push_back(std::move(entrant));
  return change;
}

}  // namespace

std::optional<Error> check_unfinished(const EventRecord& event) {
  if (!event.header.finished) return std::nullopt;
  return refusal(cause::event_finished,
                 fmt::format("the event {} is finished", event_id_text(event.header.id)));
}

EntrantRecord entrant_for(const PlayerRecord& player) {
  return {player_id_text(player.id), player.name, player.is_bot};
}

EventChanged with_entrants(const EventRecord& event, const std::vector<EntrantRecord>& entrants) {
  if (entrants.size() == 1) return with_entrant(event, entrants[0]);
  EventRecord so_far = event;
  EventChange all{event.header.id};
  for (const EntrantRecord& entrant : entrants) {
    const EventChanged one = with_entrant(so_far, entrant);
    if (!one) return one;
    one->apply_to(so_far);
    if (one->header) all.header = one->header;
    all.entrants.insert(all.entrants.end(), one->entrants.begin(), one->entrants.end());
    all.pairings.insert(all.pairings.end(), one->pairings.begin(), one->pairings.end());
  }
  return all;
}

EventChanged with_own_entry(const EventRecord& event, const PlayerRecord& player,
                            const std::string& address) {
  EntrantRecord entrant = entrant_for(player);
  if (event.header.finished) return with_entrant(event, entrant);
  const EntrantRecord* known = event.find_entrant(entrant.id);
  if (known != nullptr ? known->membership == Membership::removed
                       : std::ranges::count(event.header.taken_out, entrant.id) > 0)
    return refusal(cause::taken_out, "an organiser took you out, so ask one to enter you");
  if (known == nullptr && event.round() > 0)
    return refusal(cause::event_begun, "the event has begun, so ask an organiser to enter you");
  if (!is_the_box_itself(address)) entrant.entered_from = stamp_of(address, event.header.id);
  return with_entrant(event, entrant);
}

EventChanged without_entrant(const EventRecord& event, const EntrantId& id, Membership how) {
  EventChange change{.event = event.header.id,
                     .pairings = scoring::forfeits_lost_by_leaving(event, id)};
  // Taking out the first of two who stayed away may have finished the event.
  const bool is_the_second = how == Membership::removed && !change.pairings.empty();
  if (auto error = check_unfinished(event); error && !is_the_second) return *std::move(error);
  const EntrantRecord* entrant = event.find_entrant(id);
  if (entrant == nullptr) return refusal(cause::not_entered, printable(id) + " is not entered");
  if (event.round() == 0) {
    change.dropped_entrants = {id};
    if (how != Membership::removed) return change;
    std::vector<EntrantId>& taken_out = change.header.emplace(event.header).taken_out;
    if (std::ssize(taken_out) >= protocol::max_entrants) taken_out.erase(taken_out.begin());
    taken_out.push_back(id);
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
