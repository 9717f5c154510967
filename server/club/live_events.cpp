#include "server/club/live_events.hpp"

#include <fmt/core.h>

#include "server/records/appearance.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {
namespace {

// False if they are not an entrant.
bool rename_entrant(EventRecord& record, const PlayerChange& change) {
  const auto entrant =
      std::ranges::find(record.entrants, player_id_text(change.player), &EntrantRecord::id);
  if (entrant == record.entrants.end()) return false;
  entrant->name = change.name.value_or(entrant->name);
  entrant->is_bot = change.is_bot.value_or(entrant->is_bot);
  return true;
}

}  // namespace

Error unknown_event(std::string_view id_or_name) {
  return {ErrorCode::no_such_event, "there is no event " + excerpt(id_or_name)};
}

// Editions start anywhere, so that pages from before and after a restart do not seem to fit.
LiveEvents::LiveEvents(Parts& referee, const Restored& restored)
    : referee_(referee),
      next_id_(restored.next_event),
      last_edition_(static_cast<std::int64_t>(referee.context.world.random() >> 24)),
      edition_of_finished_(last_edition_) {
  for (const EventRecord& record : restored.events) {
    const auto event = std::make_shared<LiveEvent>(LiveEvent{record, ++last_edition_});
    event->break_began = referee.context.now;
    for (const EntrantRecord& entrant : record.entrants) {
      if (record.round() > 0 && !level_of(entrant.id)) event->awaited.insert(entrant.id);
    }
    unfinished_[event->id()] = event;
  }
}

// Finding

void LiveEvents::find(const std::string& id_or_name, Then then) {
  const std::string text{trimmed(id_or_name)};
  if (const auto id = parse_event_id(text)) return find(*id, std::move(then));
  const auto take = [this, text, then = std::move(then)](const FoundEventBriefs* found) {
    if (found == nullptr) return then(storage_unavailable());
    if (found->events.empty()) return then(unknown_event(text));
    if (found->events.size() == 1) return find(found->events[0].header.id, then);
    then(refusal(cause::ambiguous_event,
                 fmt::format("several events are called {}; give an id, such as {}", excerpt(text),
                             event_id_text(found->events[0].header.id))));
  };
  referee_.jobs.load("an event by name", EventListQuery{.most = 2, .name = text}, take);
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

void LiveEvents::find(EventId id, Then then) {
  if (unfinished_.contains(id)) return then(unfinished_.at(id));
  std::erase_if(finished_,
                [&](const Finished& each) { return each.until <= referee_.context.now; });
  for (const Finished& each : finished_) {
    if (each.event->id() == id) return then(each.event);
  }
  const auto take = [this, id, edition = edition_of_finished_,
                     then = std::move(then)](FoundEvents* found) {
    if (found == nullptr) return then(storage_unavailable());
    // It may have been changed since it was read.
    if (unfinished_.contains(id) || edition != edition_of_finished_) return find(id, then);
    // If it is unfinished, the commit that made it has not been told yet.
    if (found->events.empty() || !found->events[0].header.finished)
      return then(unknown_event(event_id_text(id)));
    const auto event =
        std::make_shared<LiveEvent>(LiveEvent{std::move(found->events[0]), edition_of_finished_});
    retire(event);
    then(event);
  };
  referee_.jobs.load("an event", EventQuery{id}, take);
}

void LiveEvents::retire(const EventPointer& event) {
  std::erase_if(finished_, [&](const Finished& each) { return each.event->id() == event->id(); });
  if (finished_.size() == finished_kept) finished_.pop_front();
  finished_.push_back({event, referee_.context.now + finished_kept_for});
  unfinished_.erase(finished_.back().event->id());
}

LiveEvent* LiveEvents::in_memory(EventId id) {
  if (unfinished_.contains(id)) return unfinished_.at(id).get();
  for (const Finished& each : finished_) {
    if (each.event->id() == id) return each.event.get();
  }
  return nullptr;
}

// Changing

void LiveEvents::touch(LiveEvent& event) {
  event.edition = event.is_finished() ? edition_of_finished_ : ++last_edition_;
  event.is_dirty = has_dirty_ = true;
}

void LiveEvents::touch(EventId id) {
  if (unfinished_.contains(id)) touch(*unfinished_.at(id));
}

void LiveEvents::touch_events_of(PlayerId player) {
  for (const auto& [id, event] : unfinished_) {
    if (event->record.find_entrant(player_id_text(player)) != nullptr) touch(*event);
  }
}

void LiveEvents::note_changed(LiveEvent& event) {
  event.standings.reset();
  if (event.is_finished()) edition_of_finished_ = ++last_edition_;
  touch(event);
}

// `change` says whether it changed the record.
template <class Change>
void LiveEvents::change_all(Change change) {
  edition_of_finished_ = ++last_edition_;
  for (const auto& [id, event] : unfinished_) {
    if (change(event->record)) note_changed(*event);
  }
  for (const Finished& each : finished_) {
    if (change(each.event->record)) note_changed(*each.event);
  }
}

void LiveEvents::committed(const Write& write) {
  if (const auto* change = write.get_if<EventChange>()) apply(*change);
  if (const auto* result = write.get_if<EventGameResult>()) apply(*result);
  if (const auto* reseating = write.get_if<Reseating>()) {
    forget_new_names();  // An errand's, so none that is to come has read a name yet.
    change_all([&](EventRecord& record) {
      reseat_entrant(record, *reseating);
      return record.find_entrant(player_id_text(reseating->into.id)) != nullptr;
    });
  }
  if (const auto* change = write.get_if<PlayerChange>();
      change && (change->name || change->is_bot)) {
    new_names_.push_back(*change);
    change_all([&](EventRecord& record) { return rename_entrant(record, *change); });
  }
}

void LiveEvents::apply(const EventChange& change) {
  if (change.event >= next_id_) {
    unfinished_[change.event] = std::make_shared<LiveEvent>();
    next_id_ = EventId{number_of(change.event) + 1};
  }
  LiveEvent* event = in_memory(change.event);
  if (event == nullptr) {
    edition_of_finished_ = ++last_edition_;
    return;
  }
  const bool was_paused = event->record.header.paused;
  const int round = event->record.round();
  const bool was_open = scoring::first_open_game(event->record) != nullptr;
  change.apply_to(event->record);
  for (const PlayerChange& renamed : new_names_) rename_entrant(event->record, renamed);
  const bool has_closed = was_open && scoring::first_open_game(event->record) == nullptr;
  if (was_paused || has_closed || round != event->record.round())
    event->break_began = referee_.context.now;
  if (round != event->record.round()) event->released.clear();
  note_changed(*event);
}

void LiveEvents::apply(const EventGameResult& result) {
  LiveEvent* event = in_memory(result.event);
  const PairingRecord* pairing = event != nullptr ? event->record.find_game(result.game) : nullptr;
  if (pairing == nullptr) {
    edition_of_finished_ = ++last_edition_;
    return;
  }
  const bool was_in_play = pairing->is_in_play();
  result.apply_to(event->record);
  if (was_in_play) event->released.emplace(pairing->place.round, pairing->place.board);
  if (was_in_play && scoring::first_open_game(event->record) == nullptr)
    event->break_began = referee_.context.now;
  note_changed(*event);
}

}  // namespace battisi::club
