#include "server/referee/games/presence.hpp"

#include <algorithm>

#include "server/referee/match/timeouts.hpp"

namespace battisi::referee {

void Presence::player_arrived(const Session& session) {
  for (LiveGame* game : games_.of_player(session.player->id)) {
    Match& match = game->match();
    look_at_seats(match);
    restart_windows(match);
    games_.mark_dirty(*game);
    if (!game->is_stored() || match.status() == Status::finished) continue;
    audience_.broadcast(match, session.id);
    if (match.is_patient_table()) audience_.tell_lobby(match);
  }
}

void Presence::player_left(PlayerId player) {
  for (LiveGame* game : games_.of_player(player)) {
    look_at_seats(game->match());
    games_.mark_dirty(*game);
    if (!game->is_stored()) continue;
    audience_.broadcast(game->match());
    if (game->match().is_patient_table()) audience_.tell_lobby(game->match());
  }
}

Millis Presence::window_of(const Match& match) const {
  const Millis usual = context_.settings.limits.reconnect;
  return match.is_patient_table() ? std::max(usual, patient_wait) : usual;
}

void Presence::look_at_seats(Match& match) const {
  for (const Side side : both_sides) {
    const auto player = match.record().player_at(side);
    if (!player) continue;
    if (const auto connection = sessions_.connection_of(*player)) {
      match.arrive(side, *connection, context_.now);
      // A save that was in flight during a rename has the old name.
      if (!match.record().result) match.rename(*sessions_.find(*connection)->player);
    } else {
      match.leave(side, context_.now, window_of(match));
    }
  }
}

void Presence::restart_windows(Match& match) const {
  match.restart_windows(context_.now, window_of(match));
}

bool Presence::has_move_waiting(const Match& match) const {
  const auto connection = match.presence(match.state().turn()).connection();
  if (!connection || !match.record().is_timed()) return false;
  const std::vector<WaitingMove>& moves = sessions_.find(*connection)->waiting_moves;
  return std::ranges::find(moves, match.id(), &WaitingMove::game) != moves.end();
}

void Presence::wait_for_hellos(Match& match) const {
  for (const Side side : both_sides) {
    const auto end = end_of_window(match, side);
    if (end && *end <= context_.now && sessions_.awaits_identity_from_before(*end))
      match.give_grace(side, context_.now + grace_step);
  }
}

}  // namespace battisi::referee
