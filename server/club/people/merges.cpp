#include "server/club/people/merges.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/club/events/entries.hpp"
#include "server/club/people/enrolment.hpp"
#include "server/club/people/targets.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

void check_may_merge(const FoundPlayer& from, const FoundPlayer& into, LiveGames& games) {
  const PlayerId first = from.player->id;
  const PlayerId second = into.player->id;
  if (first == second) refuse(refusal(cause::same_player, "they are one player already"));
  refuse_if_banned(*from.player);
  refuse_if_banned(*into.player);
  std::optional<GameId> shared;
  for (const GameRecord& record : into.unfinished) {
    if (record.seats_player(first)) shared = record.id;
  }
  for (const LiveGame* game : games.all()) {
    if (game->concerns(first) && game->concerns(second) && !game->match().record().result)
      shared = game->id();
  }
  if (shared) {
    refuse(
        about_game(*shared, refusal(cause::share_a_game,
                                    fmt::format("they share the game {}; end it first", *shared))));
  }
  constexpr std::size_t most = Merges::max_games_after_merge;
  if (from.unfinished.size() + into.unfinished.size() <= most) return;
  refuse(refusal(cause::player_games,
                 fmt::format("together they have over {} unfinished games", most),
                 {.limit = most, .player = player_id_text(second)}));
}

void tell_merged(const Merges& merges, const Reseating& reseating, bool brings_role) {
  Sessions& sessions = merges.sessions;
  const protocol::Notice notice{"merge", public_player(reseating.into)};
  sessions.push_to_player(reseating.from, notice);
  sessions.push_to_player(reseating.into.id, notice);
  if (Session* stays = sessions.of_player(reseating.into.id)) {
    stays->player->is_organiser |= brings_role;
    if (brings_role && stays->player->acts_as_organiser())
      sessions.push(stays->id, protocol::Notice{"grant", notice.player});
    merges.reception.throw_out(
        reseating.from,
        refusal(cause::merged, "you are merged with a player who is connected elsewhere"));
  } else if (Session* goes = sessions.of_player(reseating.from)) {
    // A client that is only closed comes back by itself, and is then the other player.
    merges.reception.close(*goes);
  }
}

// Paused games that nobody attended are not in memory, as those of a connected player must be.
Task<> bring_back_games(const Merges& merges, const Asker& asker, PlayerId player) {
  const FoundPlayer found = co_await asker.find_player(player_id_text(player));
  if (!merges.sessions.connection_of(player)) co_return;
  for (const GameRecord& record : found.unfinished) {
    if (merges.edits.games.find(record.id) != nullptr) continue;
    if (const LiveGame* game = merges.edits.changes.adopt(record))
      merges.edits.audience.broadcast(game->match());
  }
}

}  // namespace

Answer<admin::Merge> Merges::serve(const Asker& asker, const admin::Merge& merge) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer from = co_await asker.find_player(merge.player);
  const FoundPlayer into = co_await asker.find_player(merge.into);
  aim_at(errand, *from.player);
  aim_at(errand, *into.player);
  const SharedEventsQuery both{from.player->id, into.player->id};
  const FoundEvents shared = co_await asker.load("shared events", both);
  check_may_merge(from, into, edits.games);
  refuse_if_merged(merge.player, *from.player);

  const Reseating reseating{from.player->id, named(*into.player),
                            former_names(from, into.player->name, into.former_names)};
  errand.entry.player = named(*from.player);
  errand.entry.other = reseating.into;
  std::vector<Write> writes{reseating, errand.entry};
  for (const EventRecord& event : shared.events)
    writes.emplace_back(or_refuse(with_merger(event, reseating.from, reseating.into.id)));
  for (const auto& [id, event] : events.unfinished()) {
    EventHeader header = event->record.header;
    std::ranges::replace(header.taken_out, player_id_text(reseating.from),
                         player_id_text(reseating.into.id));
    if (header != event->record.header) writes.emplace_back(EventChange{id, header});
  }
  const bool brings_role = from.player->is_organiser && !into.player->is_organiser;
  if (brings_role)
    writes.emplace_back(
        PlayerChange{.player = reseating.into.id, .code = Code{}, .is_organiser = true});
  co_await errand.save(writes);
  tell_merged(*this, reseating, brings_role);
  directory.tell_gone(*errand.entry.player);
  errand.end();

  co_await succeeds(bring_back_games(*this, asker, reseating.into.id));
  co_await succeeds(ratings.until_up_to_date());
  co_return Done{public_player(reseating.into)};
}

}  // namespace battisi::club
