// The events in memory: all that are unfinished, and a few others. A record here is always what is
// on disk, since only a commit changes it.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "server/club/asker.hpp"
#include "server/club/people/player_changes.hpp"

namespace battisi::club {

struct LiveEvent {
  records::EventRecord record;
  std::int64_t edition = 0;                                  // Of all that is shown of it.
  std::uint64_t changes = 0;                                 // Of the record.
  std::optional<std::vector<protocol::Standing>> standings;  // Until the record changes.
  bool is_dirty = true;                                      // EventRunner has yet to look at it.
  std::int64_t told_edition = 0;
  bool is_deleted = false;  // Then it counts as finished, for whoever still holds it.

  // None of the rest is stored.
  std::map<records::EntrantId, records::Slot> said_ready;
  std::set<std::pair<int, int>> released;  // Rounds and boards that wait for nobody.
  std::set<records::EntrantId> awaited;    // Not seen since the restart.
  Instant break_began;  // When a round was last paired or scored, or the event was resumed.
  std::map<PlayerId, protocol::Entry> told;

  EventId id() const { return record.header.id; }
  bool is_finished() const { return record.header.finished; }
};

Error unknown_event(std::string_view id_or_name);

// It stays up to date for as long as anyone holds it.
using EventPointer = std::shared_ptr<LiveEvent>;

class LiveEvents {
 public:
  static constexpr std::size_t finished_kept = 4;
  // Followers hear of a player's new name in so many of their events, the newest.
  static constexpr std::size_t most_told_of_a_name = 32;

  LiveEvents(const referee::Context& context, referee::StoreJobs& jobs,
             referee::Followers& followers, const PlayerChanges& player_changes,
             const records::Restored& restored);

  // A finished one may take long to load, so find it before an errand begins.
  Task<EventPointer> find(const Asker& asker, const std::string& id_or_name);
  Task<EventPointer> find(const Asker& asker, EventId id);
  EventPointer in_memory(EventId id) const;  // Or null.
  // The id of the only unfinished event of that name, or else the same text.
  std::string prefer_unfinished(const std::string& id_or_name) const;

  // With those that have just finished, until `retire`.
  const std::map<EventId, EventPointer>& unfinished() const { return unfinished_; }
  std::vector<EventPointer> in_memory() const;
  std::optional<Error> check_room() const;  // For one more that is unfinished.
  void retire(EventPointer event);
  EventId next_id() const { return next_id_; }
  // All finished ones share one, so that it outlasts their leaving memory.
  std::int64_t edition_of_finished() const { return edition_of_finished_; }
  std::int64_t edition_of(const LiveEvent& event) const {
    return event.is_finished() ? edition_of_finished_ : event.edition;
  }

  void committed(const records::Write& write);
  // What is shown of it has changed.
  void touch(LiveEvent& event);
  void touch_for(const records::GameRecord& game);  // Its own event, and those that wait for it.
  void touch_events_of(PlayerId player);
  void look_again_at(EventId id);
  bool take_dirty() { return std::exchange(has_dirty_, false); }

 private:
  EventPointer add(records::EventRecord record);
  Expected<EventPointer, Error> take_loaded(EventId id, const records::FoundEvents* found);
  void apply(const records::EventChange& change);
  void apply(const records::EventGameResult& result);
  void note_changed(LiveEvent& event);
  void tell_of_past_events(PlayerId player);

  const referee::Context& context_;
  referee::StoreJobs& jobs_;
  referee::Followers& followers_;
  const PlayerChanges& player_changes_;
  EventId next_id_;
  std::map<EventId, std::weak_ptr<LiveEvent>> all_;
  std::map<EventId, EventPointer> unfinished_;
  std::deque<EventPointer> latest_finished_;
  std::int64_t last_edition_;
  std::int64_t edition_of_finished_;
  bool has_dirty_ = true;
};

}  // namespace battisi::club
