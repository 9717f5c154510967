// One thing that an organiser does: its entry in the audit list, and who is told of it.
#pragma once

#include "server/club/errands.hpp"

namespace battisi::club {

// It comes with `time`, `by` and `action`, and is saved with what it did.
using Deed = AuditEntry;

inline void log_deed(Parts& referee, const Deed& deed) {
  referee.context.emit(Note{
      .event = "organiser acted",
      .game = deed.game,
      .player = deed.player ? std::optional{deed.player->id} : std::nullopt,
      .detail = deed.action + " by " + (deed.by ? player_id_text(deed.by->id) : "the operator")});
}

// Ends the errand, once the deed is on disk.
inline void report_done(Parts& referee, Errands& errands, const Deed& deed, AnyMessage reply) {
  log_deed(referee, deed);
  errands.reply(std::move(reply));
}

inline void notify(Parts& referee, PlayerId player, protocol::Notice notice) {
  if (const auto to = referee.sessions.connection_of(player))
    referee.sessions.push(*to, std::move(notice));
}

}  // namespace battisi::club
