#include "server/club/people/removals.hpp"

#include "server/club/events/entries.hpp"
#include "server/club/games/rulings.hpp"
#include "server/club/people/targets.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

using Ends = bool (*)(const Match&, PlayerId);

bool is_own_table(const Match& match, PlayerId player) {
  return match.status() == Status::waiting && match.seat_of(player);
}

bool is_unfinished(const Match& match, PlayerId /*player*/) {
  return match.status() != Status::finished;
}

// Someone who is connected may be unknown to the store: deleted, or forgotten as an idle guest.
Task<FoundPlayer> find_known_or_present(Sessions& sessions, const Asker& asker, Errand& errand,
                                        const std::string& who) {
  FoundPlayer found = co_await asker.look_for_player(who);
  const Session* here = sessions.of_player(typed_player_id(who).value_or(0));
  if (!found.player && here != nullptr) found.player = here->player;
  if (!found.player) refuse(no_one_player(who, found));
  refuse_if_merged(who, *found.player);
  aim_at(errand, *found.player);
  co_return found;
}

Task<> end_games(const Removals& removals, const Errand& errand, Ends ends,
                 std::vector<Write> also) {
  const PlayerId player = errand.entry.player->id;
  const auto is_spared = [&](const LiveGame* game) {
    return !game->concerns(player) || !ends(game->match(), player);
  };
  std::vector<LiveGame*> games = removals.edits.games.all();
  std::erase_if(games, is_spared);
  games = co_await removals.edits.until_still(games);
  std::erase_if(games, is_spared);  // One may have begun or ended meanwhile.
  std::vector<Revision> revisions;
  revisions.reserve(games.size());
  for (LiveGame* game : games) {
    const Match& match = game->match();
    revisions.push_back({game, with_result(match, verdict_against(match, player), errand.entry.by,
                                           removals.context.now)});
  }
  if (!revisions.empty() || !also.empty()) co_await removals.edits.save(revisions, also);
}

Task<Done> remove(const Removals& removals, const Errand& errand, Ends ends,
                  std::vector<Write> writes, Error why) {
  co_await end_games(removals, errand, ends, std::move(writes));
  removals.reception.throw_out(errand.entry.player->id, std::move(why));
  // They may have made or joined more while that was saved.
  co_await succeeds(end_games(removals, errand, ends, std::vector<Write>()));
  co_await succeeds(removals.runner.catch_up_all(errand));
  co_return done_to_target(errand);
}

void add_leaving_of_events(const LiveEvents& events, PlayerId player, std::vector<Write>& writes) {
  for (const auto& [id, event] : events.unfinished()) {
    if (auto change = without_entrant(event->record, player_id_text(player), Membership::removed))
      writes.emplace_back(*std::move(change));
  }
}

}  // namespace

Answer<admin::Kick> Removals::serve(const Asker& asker, const admin::Kick& kick) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await find_known_or_present(sessions, asker, errand, kick.player);
  const std::vector<Write> writes{*found.player, errand.entry};
  const Error why = refusal(cause::kicked, "an organiser has closed your connection");
  co_return co_await remove(*this, errand, is_own_table, writes, why);
}

Answer<admin::Ban> Removals::serve(const Asker& asker, const admin::Ban& ban) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await find_known_or_present(sessions, asker, errand, ban.player);
  const PlayerId player = found.player->id;
  std::vector<Write> writes{*found.player, errand.entry,
                            PlayerChange{.player = player, .is_banned = true}};
  add_leaving_of_events(events, player, writes);
  for (const GameRecord& record : found.unfinished) edits.changes.adopt(record);
  const Error why = refusal(cause::just_banned, banned_from_server().message);
  co_return co_await remove(*this, errand, is_unfinished, writes, why);
}

Answer<admin::Remove> Removals::serve(const Asker& asker, const admin::Remove& asked) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await find_target(asker, errand, asked.player);
  const WithoutGamesQuery query{found.player->id};
  const FoundPeople without_games = co_await asker.load("a player's games", query);
  if (without_games.players.empty() || !edits.games.of_player(query.player).empty()) {
    const std::string id = player_id_text(query.player);
    refuse(refusal(cause::has_games,
                   id + " has games, or a place in an event that has begun; merge them into"
                        " another player instead",
                   {.player = id}));
  }
  std::vector<Write> writes{errand.entry};
  add_leaving_of_events(events, query.player, writes);
  writes.emplace_back(PlayerChange{.player = query.player, .is_removed = true});
  const Error why = refusal(cause::removed, "an organiser has removed this player");
  const Done done = co_await remove(*this, errand, is_unfinished, writes, why);
  directory.tell_gone(*errand.entry.player);
  co_return done;
}

Answer<admin::Unban> Removals::serve(const Asker& asker, const admin::Unban& unban) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await find_target(asker, errand, unban.player);
  const PlayerChange change{.player = found.player->id, .is_banned = false};
  co_await errand.save(change, errand.entry);
  co_return done_to_target(errand);
}

}  // namespace battisi::club
