// The events in memory: all that are unfinished, and a few others for a while. A record here is
// always what is on disk, since only a commit changes it.
#pragma once

#include "server/club/terms.hpp"
#include "server/scoring/boards.hpp"

namespace battisi::club {

using scoring::Board;

struct LiveEvent {
  EventRecord record;
  std::int64_t edition = 0;
  std::optional<std::vector<protocol::Standing>> standings;  // Until the record changes.
  bool is_dirty = true;                                      // The director has yet to look at it.

  // None of the rest is stored.
  std::map<EntrantId, Slot> said_ready;
  std::set<std::pair<int, int>> released;  // Rounds and boards that wait for nobody.
  std::set<EntrantId> awaited;             // Not seen since the restart.
  Instant break_began;  // When a round was last paired or scored, or the event was resumed.
  std::map<PlayerId, protocol::Entry> told;

  EventId id() const { return record.header.id; }
  bool is_finished() const { return record.header.finished; }
};

// Whoever waits for a save or a load keeps the event alive meanwhile.
using EventPointer = std::shared_ptr<LiveEvent>;

Error unknown_event(std::string_view id_or_name);

class LiveEvents {
 public:
  static constexpr std::size_t max_unfinished = 16;
  static constexpr std::size_t finished_kept = 4;
  // After this a finished one is read again, since a player of it may have been deleted.
  static constexpr Millis finished_kept_for = std::chrono::seconds{10};

  using Then = std::function<void(Expected<EventPointer, Error>)>;

  LiveEvents(Parts& referee, const Restored& restored);

  // `then` may run at once.
  void find(const std::string& id_or_name, Then then);
  void find(EventId id, Then then);
  // The id of the only unfinished event of that name, or else the same text.
  std::string prefer_unfinished(const std::string& id_or_name) const;

  // With those that have just finished, until `retire`.
  const std::map<EventId, EventPointer>& unfinished() const { return unfinished_; }
  void retire(const EventPointer& event);
  EventId next_id() const { return next_id_; }
  std::int64_t edition_of_finished() const { return edition_of_finished_; }

  void committed(const Write& write);
  // Players rename themselves outside errands, so one may do so while being entered. Their new
  // names are kept until this says that no errand is in progress.
  void forget_new_names() { new_names_.clear(); }
  // What is shown of it has changed.
  void touch(LiveEvent& event);
  void touch(EventId id);
  void touch_events_of(PlayerId player);
  bool take_dirty() { return std::exchange(has_dirty_, false); }

 private:
  struct Finished {
    EventPointer event;
    Instant until;
  };

  LiveEvent* in_memory(EventId id);
  template <class Change>
  void change_all(Change change);
  void apply(const EventChange& change);
  void apply(const EventGameResult& result);
  void note_changed(LiveEvent& event);

  Parts& referee_;
  EventId next_id_;
  std::map<EventId, EventPointer> unfinished_;
  std::deque<Finished> finished_;
  std::vector<PlayerChange> new_names_;
  std::int64_t last_edition_;
  std::int64_t edition_of_finished_;  // All share one, so that it outlasts their leaving memory.
  bool has_dirty_ = true;
};

}  // namespace battisi::club
