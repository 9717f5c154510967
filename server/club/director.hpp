// Does what is due in each event: it saves what follows from the results, starts the boards that
// may start, and pairs the rounds of an event that runs by itself. Like Upkeep it goes by the
// state, so a crash at any moment leaves nothing half done that it would not see.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/event_views.hpp"
#include "server/club/ratings.hpp"

namespace battisi::club {

class Director {
 public:
  static constexpr std::size_t games_at_once = 32;  // That one commit starts.
  static constexpr Millis longest_wait =
      std::chrono::minutes{10};  // After a restart, if it runs by itself.
  static constexpr Millis retry_interval{1000};

  // It is told whether all was saved.
  using Then = std::function<void(bool)>;
  using WithRound = std::function<void(Expected<EventChange, Error>)>;

  Director(Parts& referee, Errands& errands, LiveEvents& events, EventViews& views,
           Ratings& ratings);

  // True if it did anything.
  bool settle();
  std::optional<Instant> next_deadline() const { return deadline_; }
  void player_came_or_went(PlayerId player);
  // When a game of it goes on without both its players, if ever.
  std::optional<Instant> end_of_restart_pause(EventId event) const;

  // These are for the errand in progress, and do not end it.
  void catch_up(const EventPointer& event, Then then);
  void catch_up_all(std::function<void()> then);
  void start_boards(const EventPointer& event, Then then);
  // Gives the change that pairs the next round of an event that has caught up.
  void pair_round(const EventPointer& event, WithRound then);

 private:
  void look_at(const EventPointer& event);
  void look_again_at(Instant time);
  bool is_round_due(const LiveEvent& event);
  bool may_start(const LiveEvent& event, const Board& board);
  std::vector<const PairingRecord*> games_to_start(const LiveEvent& event);
  void work_on(const EventPointer& event, const Then& then);
  GameDescription describe(const EventRecord& event, const PairingRecord& game) const;
  EventChange seeding_of(const EventRecord& event) const;

  Parts& referee_;
  Errands& errands_;
  LiveEvents& events_;
  EventViews& views_;
  Ratings& ratings_;
  Instant end_of_waiting_;  // For those who have not come back since the restart.
  Instant failed_until_ = Instant::min();
  std::optional<Instant> deadline_;
  std::set<EventId> with_errand_;
};

}  // namespace battisi::club
