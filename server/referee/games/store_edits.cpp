#include "server/referee/games/store_edits.hpp"

#include "server/referee/club_desk.hpp"

namespace battisi::referee {

void StoreEdits::reseated(const Reseating& reseating) {
  if (Session* session = sessions_.of_player(reseating.into.id))
    session->player->name = reseating.into.name;
  recent_.reseat(reseating);
  for (LiveGame* game : games_.reseat(reseating)) {
    Match& match = game->match();
    const bool had_offer = match.offer().has_value();
    presence_.look_at_seats(match);
    if (!game->is_stored() || (match.status() == Status::finished && !had_offer)) continue;
    audience_.broadcast(match);
    audience_.tell_lobby(match);
    if (match.status() == Status::waiting && match.record().kept_for)
      audience_.tell_challenged(match);
  }
}

// It leaves memory, and so does the game whose rematch it was.
void StoreEdits::deleted(const GameId& game) {
  jobs_.outdate_loads();
  for (LiveGame* live : games_.all()) {
    Match& match = live->match();
    if (!match.record().result || (match.id() != game && match.record().rematch != game)) continue;
    live->stop_keeping();
    games_.mark_dirty(*live);
    if (!match.offer()) continue;
    match.put_offer(std::nullopt);
    audience_.broadcast(match);
  }
}

// To all that shows them, it is a new name.
void StoreEdits::deleted(PlayerId player) {
  jobs_.outdate_loads();
  if (Session* session = sessions_.of_player(player)) session->player->is_organiser = false;
  context_.club->committed(Reseating{player, {player, std::string{deleted_name}}});
}

}  // namespace battisi::referee
