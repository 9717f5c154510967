// Does what is due in each event: it saves what follows from the results, starts the boards that
// may start, and pairs the rounds of an event that runs by itself. Like Upkeep it goes by the
// state, so a crash at any moment leaves nothing half done that it would not see.
#pragma once

#include "server/club/events/event_views.hpp"
#include "server/club/events/rounds.hpp"
#include "server/club/games/game_edits.hpp"
#include "server/club/tasks.hpp"
#include "server/referee/alarms.hpp"
#include "server/referee/games/new_games.hpp"
#include "server/scoring/boards.hpp"

namespace battisi::club {

class EventRunner {
 public:
  static constexpr std::size_t games_at_once = 32;  // That one commit starts.
  // After a restart, if it runs by itself.
  static constexpr Millis longest_wait = std::chrono::minutes{10};
  static constexpr Millis retry_interval{1000};

  struct Uses {
    const referee::Context& context;
    referee::Alarms& alarms;
    referee::NewGames& new_games;
    Tasks& tasks;
    Errands& errands;
    const GameEdits& edits;
    LiveEvents& events;
    const EventViews& views;
    const Rounds& rounds;
  };

  explicit EventRunner(Uses uses) : uses_(uses), end_of_waiting_(uses.context.now + longest_wait) {}

  // True if it did anything.
  bool settle();
  void player_came_or_went(PlayerId player) const;

  // An errand about the event. Nothing is due in it then, so its record can be taken at its word.
  Task<Errand> begin_errand(const Asker& asker, const LiveEvent& event) const;
  // Each saves what follows from the results and the leavers.
  static Task<> catch_up(const Errand& errand, const LiveEvent& event);
  Task<> catch_up_all(const Errand& errand) const;
  Task<> start_boards(const Errand& errand, const LiveEvent& event);

 private:
  void set_ends_of_restart_pauses() const;
  void look_at(const EventPointer& event);
  bool has_come(Instant time, const LiveEvent& event);
  bool is_round_due(const LiveEvent& event);
  bool may_start(const LiveEvent& event, const scoring::Board& board);
  std::vector<const records::PairingRecord*> games_to_start(const LiveEvent& event);
  Task<> work_on(EventPointer event);
  Task<> do_what_is_due(const LiveEvent& event);

  Uses uses_;
  Instant end_of_waiting_;  // For those who have not come back since the restart.
  bool has_started_ = false;
  std::set<std::pair<Instant, EventId>> alarms_;
  std::set<EventId> working_on_;
};

// An organiser's reply, of an errand about an event.
inline Done done_to_event(const Errand& errand) {
  return {.event = records::event_id_text(errand.entry.event.value())};
}

}  // namespace battisi::club
