#include "server/club/events/event_views.hpp"

#include "server/club/events/event_terms.hpp"
#include "server/club/paging.hpp"
#include "server/records/appearance.hpp"
#include "server/scoring/knockout.hpp"
#include "server/scoring/progress.hpp"
#include "server/scoring/standings.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

using protocol::EventsPage;
using protocol::PairingsPage;
using protocol::StandingsPage;
using scoring::Board;

// Who is there

bool EventViews::is_connected(const EntrantId& entrant) const {
  const auto player = parse_player_id(entrant);
  return !player || sessions_.connection_of(*player);
}

bool EventViews::is_ready(const LiveEvent& event, const PairingRecord& game, Side side) const {
  if (event.record.header.real_boards) return false;
  const auto player = parse_player_id(game.at(side));
  if (!player) return true;
  const Session* session = sessions_.of_player(*player);
  if (session == nullptr) return false;
  const auto said = event.said_ready.find(game.at(side));
  return !session->says_ready || (said != event.said_ready.end() && said->second == game.place);
}

std::vector<Side> EventViews::busy_sides(const LiveEvent& event, const PairingRecord& game) const {
  const auto is_elsewhere = [&](const LiveGame* other) {
    const GameRecord& record = other->match().record();
    return record.event_id && record.event_id != event.id() && !record.result;
  };
  std::vector<Side> sides;
  for (const Side side : both_sides) {
    const auto player = parse_player_id(game.at(side));
    if (player && std::ranges::any_of(games_.of_player(*player), is_elsewhere))
      sides.push_back(side);
  }
  return sides;
}

// Pages

protocol::EventState EventViews::state_of(const LiveEvent& event) const {
  protocol::EventState state = scoring::state_of(event.record);
  state.edition = events_.edition_of(event);
  state.deleted = if_true(event.is_deleted);
  return state;
}

Answer<request::Events> EventViews::serve(const Asker& asker, const request::Events& asked) const {
  if (asked.follow) sessions_.follow_events(asker.session(), *asked.follow);
  // One more shows that there is a next page.
  const EventListQuery query{.before = asked.cursor,
                             .most = EventsPage::most_events + 1,
                             .only_pinned = asked.pinned.value_or(false)};
  const FoundEventBriefs found = co_await asker.load("events", query);
  EventsPage page;
  const std::size_t count = std::min(found.events.size(), EventsPage::most_events);
  for (const EventBrief& brief : std::span{found.events}.first(count)) {
    const auto live = events_.unfinished().find(brief.header.id);
    const bool is_live = live != events_.unfinished().end();
    page.events.push_back(is_live ? state_of(*live->second) : scoring::state_of(brief));
    if (!is_live) page.events.back().edition = events_.edition_of_finished();
    page.events.back().tie_breaks.reset();  // Or the longest page would not fit a line.
    if (count < found.events.size()) page.next = number_of(brief.header.id);
  }
  co_return page;
}

Answer<request::Event> EventViews::serve(const Asker& asker, const request::Event& asked) const {
  const EventPointer event = co_await events_.find(asker, asked.event);
  co_return state_of(*event);
}

Answer<request::PlanEvent> EventViews::serve(const Asker& /*asker*/,
                                             const request::PlanEvent& asked) {
  const EventHeader header{
      .format = asked.format, .rounds = asked.rounds, .games = asked.games.value_or(1)};
  refuse_if(check_rounds(header));
  const int most = scoring::most_entrants(header);
  co_return protocol::EventPlan{scoring::planned_rounds(header, std::min(asked.entrants, most)),
                                most};
}

Answer<request::Standings> EventViews::serve(const Asker& asker,
                                             const request::Standings& asked) const {
  const EventPointer event = co_await events_.find(asker, asked.event);
  if (!event->standings) event->standings = scoring::standings_of(event->record);
  const PageRange range{asked.from, StandingsPage::most_standings, event->standings->size()};
  co_return StandingsPage{event_id_text(event->id()), events_.edition_of(*event),
                          range.of(*event->standings), range.next};
}

protocol::Pairing EventViews::shown(const LiveEvent& event, const PairingRecord& game) const {
  protocol::Pairing pairing = scoring::shown_pairing(event.record, game);
  if (const LiveGame* live = game.is_in_play() ? games_.find(*game.game) : nullptr)
    pairing.paused = if_true(live->match().status() == Status::paused);
  const PairingRecord* before = &game == event.record.pairings.data() ? nullptr : &game - 1;
  const bool is_next =
      before == nullptr || before->outcome || !before->place.is_at_board_of(game.place);
  if (!game.is_waiting() || !is_next || event.is_finished()) return pairing;
  if (auto busy = busy_sides(event, game); !busy.empty()) pairing.busy = std::move(busy);
  for (const Side side : both_sides) {
    if (!is_ready(event, game, side)) continue;
    if (!pairing.ready) pairing.ready.emplace();
    pairing.ready->push_back(side);
  }
  return pairing;
}

Answer<request::Pairings> EventViews::serve(const Asker& asker,
                                            const request::Pairings& asked) const {
  const EventPointer event = co_await events_.find(asker, asked.event);
  std::span<const PairingRecord> games = event->record.pairings;
  if (asked.round) {
    games = std::ranges::equal_range(games, *asked.round, {},
                                     [](const PairingRecord& each) { return each.place.round; });
  }
  std::vector<const PairingRecord*> wanted;
  for (const PairingRecord& game : games) {
    if (!asked.entrant || game.seats(*asked.entrant)) wanted.push_back(&game);
  }
  const PageRange range{asked.from, PairingsPage::most_pairings, wanted.size()};
  PairingsPage page{event_id_text(event->id()), events_.edition_of(*event), {}, range.next};
  for (const PairingRecord* game : range.of(wanted)) page.pairings.push_back(shown(*event, *game));
  co_return page;
}

void EventViews::add_stage(const GameRecord& game, protocol::EventBoard& board) const {
  const EventPointer event = events_.in_memory(*game.event_id);
  if (!event) return;
  board.round_of = scoring::round_of(event->record, board.round);
  const PairingRecord* pairing = board.round_of ? event->record.find_game(game.id) : nullptr;
  board.tie_break = if_true(pairing != nullptr && scoring::is_tie_break(event->record, *pairing));
}

// Entries

EventViews::Register EventViews::register_of(const EventRecord& record) {
  Register everyone;
  const bool is_knockout = record.header.format == EventFormat::knockout;
  for (const Board& board : scoring::latest_boards(record)) {
    const auto decision = is_knockout ? scoring::decision_of(record, board) : std::nullopt;
    for (const EntrantId& id : board.entrants()) {
      Whereabouts& theirs = everyone[id];
      if (theirs.next_game == nullptr) theirs.next_game = board.next_game();
      theirs.has_opponent |= board.round() == record.round() && !board.is_bye();
      theirs.is_knocked_out = decision && decision->winner != id;
    }
  }
  return everyone;
}

protocol::Entry EventViews::entry_of(const LiveEvent& event, PlayerId player) const {
  return entry_of(event, player_id_text(player), register_of(event.record));
}

protocol::Entry EventViews::entry_of(const LiveEvent& event, const EntrantId& id,
                                     const Register& everyone) const {
  const EventRecord& record = event.record;
  const EntrantRecord* entrant = record.find_entrant(id);
  const Whereabouts theirs = everyone.contains(id) ? everyone.at(id) : Whereabouts{};
  const bool is_out =
      record.header.format == EventFormat::knockout && record.round() > 0 && theirs.is_knocked_out;
  protocol::Entry entry{
      .event = event_id_text(event.id()),
      .name = record.header.name,
      .status = scoring::status_of(record.header, record.round()),
      .entered = entrant != nullptr && entrant->is_present() && !is_out && !event.is_deleted,
      .round = record.round(),
      .paused = if_true(record.header.paused),
      .real_boards = if_true(record.header.real_boards),
      .deleted = if_true(event.is_deleted)};
  if (entry.status != protocol::EventStatus::running) return entry;
  entry.bye = if_true(entry.entered && !theirs.has_opponent);
  if (const PairingRecord* game = theirs.next_game) {
    const Side side = game->side_of(id);
    const EntrantRecord& opponent = *record.find_entrant(game->at(other(side)));
    entry.fixture = {game->place.round,
                     game->place.board,
                     side,
                     {opponent.id, opponent.name, looks_of(opponent.name)},
                     game->game || is_ready(event, *game, side),
                     game->game || is_ready(event, *game, other(side)),
                     game->game,
                     scoring::round_of(record, game->place.round),
                     if_true(scoring::is_tie_break(record, *game))};
  }
  return entry;
}

Answer<request::ReadyForBoard> EventViews::serve(const Asker& asker,
                                                 const request::ReadyForBoard& asked) const {
  const EventPointer event = co_await events_.find(asker, asked.event);
  const EntrantId id = player_id_text(asker.player().id);
  if (event->record.find_entrant(id) == nullptr)
    refuse(refusal(cause::not_entered, "you are not entered"));
  Register everyone = register_of(event->record);
  event->said_ready.erase(id);
  if (const PairingRecord* game = everyone[id].next_game;
      game != nullptr && asked.ready.value_or(true))
    event->said_ready[id] = game->place;
  events_.touch(*event);
  co_return entry_of(*event, id, everyone);
}

void EventViews::tell_followers(const LiveEvent& event) const {
  if (followers_.has_any()) followers_.tell(event_id_text(event.id()), state_of(event));
}

void EventViews::tell_entrants(LiveEvent& event) const {
  const Register everyone = register_of(event.record);
  std::map<PlayerId, protocol::Entry> before = std::exchange(event.told, {});
  const auto tell_if_changed = [&](PlayerId player) -> std::optional<protocol::Entry> {
    const auto to = sessions_.connection_of(player);
    if (!to) return std::nullopt;
    protocol::Entry entry = entry_of(event, player_id_text(player), everyone);
    const auto known = before.find(player);
    if (known == before.end() || known->second != entry) sessions_.push(*to, entry);
    return entry;
  };
  for (const EntrantRecord& entrant : event.record.entrants) {
    const auto player = parse_player_id(entrant.id);
    if (auto entry = player ? tell_if_changed(*player) : std::nullopt)
      event.told.emplace(*player, *std::move(entry));
  }
  // Those who have been dropped from an open event.
  for (const auto& [player, entry] : before) {
    if (!event.told.contains(player)) tell_if_changed(player);
  }
}

}  // namespace battisi::club
