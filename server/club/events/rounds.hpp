// Works out an event's next round, off the game thread.
#pragma once

#include "server/club/errands.hpp"
#include "server/club/events/entries.hpp"
#include "server/club/events/live_events.hpp"
#include "server/club/ratings/ratings.hpp"
#include "server/referee/computations.hpp"

namespace battisi::club {

// Whether a Swiss has the entrants for so many.
std::optional<Error> check_rounds_fit(const records::EventRecord& event, int rounds);

class Rounds {
 public:
  struct Draft {
    std::uint64_t changes = 0;  // Of the event that it was made from.
    std::optional<records::EventChange> round;
  };

  Rounds(const referee::Context& context, referee::Computations& computations,
         const Ratings& ratings)
      : context_(context), computations_(computations), ratings_(ratings) {}

  // Before an errand, so that no other waits for it.
  Task<Draft> draft(const LiveEvent& event) const;
  // Within one, of an event that has caught up. Only if the event has changed since the draft is
  // the round worked out again.
  Task<EventChanged> settle(const LiveEvent& event, Draft draft) const;

 private:
  records::EventChange seeding_of(const records::EventRecord& event) const;
  Task<records::EventChange> pair(const records::EventRecord& event) const;

  const referee::Context& context_;
  referee::Computations& computations_;
  const Ratings& ratings_;
};

}  // namespace battisi::club
