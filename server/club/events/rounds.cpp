#include "server/club/events/rounds.hpp"

#include <fmt/core.h>

#include "server/club/computed.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

std::optional<Error> check_may_pair(const EventRecord& event) {
  if (const PairingRecord* open = scoring::first_open_game(event)) {
    return refusal(cause::board_open, fmt::format("board {} of round {} has no result yet",
                                                  open->place.board, open->place.round));
  }
  const bool pairs_leavers = event.round() > 0 && event.header.format != EventFormat::swiss;
  if (!pairs_leavers && std::ranges::count_if(event.entrants, &EntrantRecord::is_present) < 2)
    return refusal(cause::too_few_entrants, "a round needs two entrants");
  return event.round() == 0 ? check_rounds_fit(event, event.header.rounds.value_or(1))
                            : std::nullopt;
}

}  // namespace

std::optional<Error> check_rounds_fit(const EventRecord& event, int rounds) {
  const int entrants = static_cast<int>(event.entrants.size());
  const int most = scoring::rounds_to_meet_all(entrants);
  if (rounds <= most) return std::nullopt;
  return refusal(cause::too_many_rounds,
                 fmt::format("{} entrants can play {} round{} without meeting twice, not {}",
                             entrants, most, most == 1 ? "" : "s", rounds),
                 {.limit = most});
}

// By rating, and then in the order of entering.
EventChange Rounds::seeding_of(const EventRecord& event) const {
  const protocol::ServerInfo& server = context_.settings.server;
  const auto rating_of = [&](const EntrantId& id) {
    if (const auto* player = ratings_.find(parse_player_id(id).value_or(0)))
      return player->rating.value;
    const auto rating = server.rating_of(level_of(id).value_or(""), event.header.rules.stall);
    return rating ? *rating : scoring::Rating{}.value;
  };
  std::multimap<double, const EntrantRecord*, std::greater<>> order;
  for (const EntrantRecord& entrant : event.entrants)
    order.emplace(rating_of(entrant.id), &entrant);
  EventChange change{event.header.id, event.header};
  for (const auto& [rating, entrant] : order) {
    change.entrants.push_back(*entrant);
    change.entrants.back().seed = static_cast<int>(change.entrants.size());
  }
  if (event.header.format == EventFormat::swiss)
    change.header->rounds = scoring::planned_rounds(event.header, static_cast<int>(order.size()));
  return change;
}

Task<EventChange> Rounds::pair(const EventRecord& event) const {
  const EventChange seeding = event.round() == 0 ? seeding_of(event) : EventChange{event.header.id};
  auto work = [change = seeding, copy = event]() mutable {
    change.apply_to(copy);
    change.pairings = scoring::next_round(copy);
    return change;
  };
  return computed(computations_, std::move(work));
}

Task<Rounds::Draft> Rounds::draft(const LiveEvent& event) const {
  if (event.record.round() == 0) co_await ratings_.until_up_to_date();
  Draft made{event.changes};
  if (!event.is_finished() && !check_may_pair(event.record) &&
      scoring::due_change(event.record).is_empty())
    made.round = co_await pair(event.record);
  co_return made;
}

Task<EventChanged> Rounds::settle(const LiveEvent& event, Draft draft) const {
  if (auto error = check_may_pair(event.record)) co_return *std::move(error);
  if (!draft.round || draft.changes != event.changes) draft.round = co_await pair(event.record);
  if (!draft.round->pairings.empty()) co_return *std::move(draft.round);
  co_return refusal(cause::no_pairing_left,
                    event.record.header.format == EventFormat::knockout
                        ? "nobody has gone through, so correct a result or end the event"
                        : "no pairing is left in which nobody meets twice, so end the event");
}

}  // namespace battisi::club
