#include "server/club/events/live_events.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

Error unknown_event(std::string_view id_or_name) {
  return {ErrorCode::no_such_event, "there is no event " + excerpt(id_or_name)};
}

// Editions start anywhere, so that pages from before and after a restart do not seem to fit.
LiveEvents::LiveEvents(const Context& context, StoreJobs& jobs, Followers& followers,
                       const PlayerChanges& player_changes, const Restored& restored)
    : context_(context),
      jobs_(jobs),
      followers_(followers),
      player_changes_(player_changes),
      next_id_(restored.next_event),
      last_edition_(static_cast<std::int64_t>(context.world.random() >> 24)),
      edition_of_finished_(last_edition_) {
  for (const EventRecord& record : restored.events) {
    const EventPointer event = unfinished_[record.header.id] = add(record);
    for (const EntrantRecord& entrant : record.entrants) {
      if (record.round() > 0 && !level_of(entrant.id)) event->awaited.insert(entrant.id);
    }
  }
}

EventPointer LiveEvents::add(EventRecord record) {
  const auto event = std::make_shared<LiveEvent>(LiveEvent{std::move(record), ++last_edition_});
  event->break_began = context_.now;
  std::erase_if(all_, [](const auto& each) { return each.second.expired(); });
  all_[event->id()] = event;
  return event;
}

std::optional<Error> LiveEvents::check_room() const {
  const std::size_t most = context_.settings.max_events;
  if (unfinished_.size() < most) return std::nullopt;
  return refusal(cause::server_events,
                 fmt::format("the server may have {} unfinished events; end one", most),
                 {.limit = most});
}

void LiveEvents::retire(EventPointer event) {
  unfinished_.erase(event->id());
  if (latest_finished_.size() == finished_kept) latest_finished_.pop_front();
  latest_finished_.push_back(std::move(event));
}

// Finding

EventPointer LiveEvents::in_memory(EventId id) const {
  const auto found = all_.find(id);
  return found == all_.end() ? nullptr : found->second.lock();
}

std::vector<EventPointer> LiveEvents::in_memory() const {
  std::vector<EventPointer> events;
  for (const auto& [id, held] : all_) {
    if (EventPointer event = held.lock()) events.push_back(std::move(event));
  }
  return events;
}

Task<EventPointer> LiveEvents::find(const Asker& asker, const std::string& id_or_name) {
  const std::string text{trimmed(id_or_name)};
  if (const auto id = parse_event_id(text)) co_return co_await find(asker, *id);
  const EventListQuery query{.most = 2, .name = text};
  const FoundEventBriefs found = co_await asker.load("an event by name", query);
  if (found.events.empty()) refuse(unknown_event(text));
  const EventId newest = found.events[0].header.id;
  if (found.events.size() > 1) {
    refuse(refusal(cause::ambiguous_event,
                   fmt::format("several events are called {}; give an id, such as {}",
                               excerpt(text), event_id_text(newest))));
  }
  co_return co_await find(asker, newest);
}

Task<EventPointer> LiveEvents::find(const Asker& asker, EventId id) {
  if (in_memory(id)) co_return or_refuse(take_loaded(id, nullptr));
  LoadTerms terms = asker.load_terms();
  terms.is_wanted = [this, &asker, id] {
    return !in_memory(id) && asker.find_session() != nullptr;
  };
  const Later<std::optional<Expected<EventPointer, Error>>> loaded;
  jobs_.load("an event", EventQuery{id}, terms,
             [this, id, loaded](const FoundEvents* found) { loaded(take_loaded(id, found)); });
  const auto event = co_await loaded;
  co_return or_refuse(*event);
}

Expected<EventPointer, Error> LiveEvents::take_loaded(EventId id, const FoundEvents* found) {
  if (EventPointer event = in_memory(id)) {
    if (event->is_deleted) return unknown_event(event_id_text(id));
    return event;
  }
  if (found == nullptr) return storage_unavailable();
  // If it is unfinished, the commit that made it has not been told yet.
  if (found->events.empty() || !found->events[0].header.finished)
    return unknown_event(event_id_text(id));
  const EventPointer event = add(found->events[0]);
  player_changes_.rename_entrants(event->record);
  event->told_edition = event->edition;
  retire(event);
  return event;
}

std::string LiveEvents::prefer_unfinished(const std::string& id_or_name) const {
  if (parse_event_id(trimmed(id_or_name))) return id_or_name;
  const std::string wanted = appearance_of(id_or_name);
  std::vector<EventId> named;
  for (const auto& [id, event] : unfinished_) {
    if (appearance_of(event->record.header.name) == wanted) named.push_back(id);
  }
  return named.size() == 1 ? event_id_text(named[0]) : id_or_name;
}

// Changing

void LiveEvents::touch(LiveEvent& event) {
  event.edition = ++last_edition_;
  event.is_dirty = has_dirty_ = true;
}

void LiveEvents::touch_for(const GameRecord& game) {
  if (unfinished_.contains(*game.event_id)) touch(*unfinished_.at(*game.event_id));
  for (const Side side : both_sides) {
    if (const auto player = game.player_at(side)) touch_events_of(*player);
  }
}

void LiveEvents::look_again_at(EventId id) {
  if (unfinished_.contains(id)) unfinished_.at(id)->is_dirty = has_dirty_ = true;
}

void LiveEvents::touch_events_of(PlayerId player) {
  for (const auto& [id, event] : unfinished_) {
    if (event->record.find_entrant(player_id_text(player)) != nullptr) touch(*event);
  }
}

void LiveEvents::note_changed(LiveEvent& event) {
  ++event.changes;
  event.standings.reset();
  if (event.is_finished()) edition_of_finished_ = ++last_edition_;
  touch(event);
}

void LiveEvents::committed(const Write& write) {
  if (const auto* change = std::get_if<EventChange>(&write)) apply(*change);
  if (const auto* result = std::get_if<EventGameResult>(&write)) apply(*result);
  const auto* reseating = std::get_if<Reseating>(&write);
  const auto* change = std::get_if<PlayerChange>(&write);
  if (reseating == nullptr && !(change && (change->name || change->is_bot))) return;
  edition_of_finished_ = ++last_edition_;
  for (const EventPointer& event : in_memory()) {
    if (reseating != nullptr) reseat_entrant(event->record, *reseating);
    if (reseating != nullptr
            ? event->record.find_entrant(player_id_text(reseating->into.id)) != nullptr
            : player_changes_.rename_entrants(event->record))
      note_changed(*event);
  }
  if (followers_.has_any())
    tell_of_past_events(reseating != nullptr ? reseating->into.id : change->player);
}

// A page may still show an event that has left memory.
void LiveEvents::tell_of_past_events(PlayerId player) {
  const auto tell = [this](const FoundEventBriefs* found) {
    if (found == nullptr) return;
    for (const EventBrief& brief : found->events) {
      if (!brief.header.finished) continue;
      if (const EventPointer event = in_memory(brief.header.id)) {
        touch(*event);  // It is newer than the brief.
        continue;
      }
      protocol::EventState state = scoring::state_of(brief);
      state.edition = edition_of_finished_;
      followers_.tell(state.event, state);
    }
  };
  jobs_.load("a player's events", EventListQuery{.most = most_told_of_a_name, .entrant = player},
             {}, tell);
}

void LiveEvents::apply(const EventChange& change) {
  if (change.event >= next_id_) {
    unfinished_[change.event] = add({change.header.value()});
    next_id_ = EventId{number_of(change.event) + 1};
  }
  const EventPointer event = in_memory(change.event);
  if (!event) {
    edition_of_finished_ = ++last_edition_;
    return;
  }
  const bool was_halted = event->record.header.paused || event->is_finished();
  const int round = event->record.round();
  const bool was_open = scoring::first_open_game(event->record) != nullptr;
  change.apply_to(event->record);
  player_changes_.rename_entrants(event->record);
  if (change.deletes_event) event->is_deleted = event->record.header.finished = true;
  if (!event->is_finished()) unfinished_[change.event] = event;
  const bool is_open = scoring::first_open_game(event->record) != nullptr;
  if (was_halted || is_open != was_open || round != event->record.round())
    event->break_began = context_.now;
  if (round != event->record.round()) event->released.clear();
  note_changed(*event);
}

void LiveEvents::apply(const EventGameResult& result) {
  const EventPointer event = in_memory(result.event);
  const PairingRecord* pairing = event != nullptr ? event->record.find_game(result.game) : nullptr;
  if (pairing == nullptr) {
    edition_of_finished_ = ++last_edition_;
    return;
  }
  const bool was_in_play = pairing->is_in_play();
  result.apply_to(event->record);
  if (was_in_play) event->released.emplace(pairing->place.round, pairing->place.board);
  if (was_in_play && scoring::first_open_game(event->record) == nullptr)
    event->break_began = context_.now;
  note_changed(*event);
}

}  // namespace battisi::club
