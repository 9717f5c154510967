// Making an event, and entering and leaving one: by an organiser, or by the players themselves.
#pragma once

#include "server/club/events/event_runner.hpp"

namespace battisi::club {

struct EntryActions {
  Answer<request::EnterEvent> serve(const Asker& asker, const request::EnterEvent& asked) const;
  Answer<request::LeaveEvent> serve(const Asker& asker, const request::LeaveEvent& asked) const;
  Answer<admin::CreateEvent> serve(const Asker& asker, const admin::CreateEvent& create) const;
  Answer<admin::EnterPlayers> serve(const Asker& asker, const admin::EnterPlayers& enter) const;
  Answer<admin::RemoveEntrant> serve(const Asker& asker, const admin::RemoveEntrant& remove) const;

  const referee::Context& context;
  const referee::NewGames& new_games;
  Errands& errands;
  const PlayerChanges& player_changes;
  LiveEvents& events;
  const EventViews& views;
  const EventRunner& runner;
};

}  // namespace battisi::club
