#include "server/club/player_actions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/club/entries.hpp"
#include "server/club/player_lookup.hpp"
#include "server/club/secrets.hpp"
#include "server/club/verdicts.hpp"
#include "server/referee/sessions/player_names.hpp"

namespace battisi::club {
namespace {

// The newest of `names`, once each, without the one that the player has now.
std::vector<std::string> former_names(const std::vector<std::string>& names,
                                      const std::string& present) {
  std::vector<std::string> kept;
  for (const std::string& name : names) {
    if (kept.size() < max_former_names && name != present &&
        std::ranges::find(kept, name) == kept.end())
      kept.push_back(name);
  }
  return kept;
}

std::vector<std::string> every_name(const FoundPlayer& found) {
  std::vector<std::string> names{found.player->name};
  names.insert(names.end(), found.former_names.begin(), found.former_names.end());
  return names;
}

std::optional<Error> check_target(const Deed& deed, const PlayerRecord& player) {
  if (!player.is_organiser || !deed.by) return std::nullopt;
  const std::string id = player_id_text(player.id);
  return refusal(cause::is_organiser, id + " is an organiser, so only the operator may do that",
                 {.player = id});
}

}  // namespace

void PlayerActions::find_target(Deed deed, const std::string& who, WithPlayer then) {
  errands_.find_player(who,
                       [this, deed = std::move(deed), then = std::move(then)](FoundPlayer found) {
                         if (auto error = check_target(deed, *found.player))
                           return errands_.refuse(*std::move(error));
                         Deed on_them = deed;
                         on_them.player = named(*found.player);
                         then(std::move(on_them), std::move(found));
                       });
}

Expected<std::string, Error> PlayerActions::new_name(const std::string& name) const {
  auto checked = well_formed_name(name);
  if (!checked) return checked;
  if (auto error = check_new_name(*checked, referee_.context.settings)) return *std::move(error);
  return checked;
}

void PlayerActions::done(const Deed& deed, protocol::Done reply) {
  if (!reply.player) reply.player = public_player(*deed.player);
  report_done(referee_, errands_, deed, std::move(reply));
}

// Kicking and banning

void PlayerActions::act(Deed deed, const admin::Kick& kick) {
  find_and_remove(std::move(deed), kick.player, Removal::kick);
}

void PlayerActions::act(Deed deed, const admin::Ban& ban) {
  find_and_remove(std::move(deed), ban.player, Removal::ban);
}

// Someone who is connected may be unknown to the store: deleted, or forgotten as an idle guest.
void PlayerActions::find_and_remove(Deed deed, const std::string& who, Removal removal) {
  look_up_player(
      referee_, who,
      [this, deed = std::move(deed), who, removal](Expected<FoundPlayer, Error> found) {
        const Session* here = referee_.sessions.of_player(typed_player_id(who).value_or(0));
        if (!found && found.error().code == ErrorCode::no_such_player && here != nullptr) {
          found = FoundPlayer{here->player};
          found->player->is_organiser = false;
        }
        if (!found) return errands_.refuse(found.error());
        if (auto error = check_target(deed, *found->player))
          return errands_.refuse(*std::move(error));
        Deed on_them = deed;
        on_them.player = named(*found->player);
        remove(on_them, *std::move(found), removal);
      });
}

void PlayerActions::act(Deed deed, const admin::Unban& unban) {
  find_target(std::move(deed), unban.player, [this](const Deed& on_them, const FoundPlayer& found) {
    errands_.save("the end of a ban",
                  {PlayerChange{.player = found.player->id, .is_banned = false}, on_them},
                  [this, on_them] { done(on_them); });
  });
}

void PlayerActions::remove(const Deed& deed, FoundPlayer found, Removal removal) {
  const PlayerId player = found.player->id;
  std::vector<Write> writes{*found.player, deed};
  if (removal == Removal::ban) {
    writes.emplace_back(PlayerChange{.player = player, .is_banned = true});
    for (GameRecord& record : found.unfinished) referee_.changes.adopt(std::move(record));
    for (const auto& [id, event] : events_.unfinished()) {
      if (auto change = without_entrant(event->record, player_id_text(player), Membership::removed))
        writes.emplace_back(*std::move(change));
    }
  }
  const auto throw_out = [this, deed, player, removal] {
    const Error why = removal == Removal::ban
                          ? refusal(cause::just_banned, banned_from_server().message)
                          : refusal(cause::kicked, "an organiser has closed your connection");
    if (Session* session = referee_.sessions.of_player(player))
      referee_.reception.throw_out(*session, why);
    end_latecomers(deed, removal);
  };
  end_games(deed, removal, std::move(writes), errands_.if_committed(throw_out));
}

std::vector<LiveGame*> PlayerActions::games_to_end(PlayerId player, Removal removal) {
  std::vector<LiveGame*> games = referee_.games.concerning(player);
  std::erase_if(games, [&](const LiveGame* game) {
    const Match& match = game->match();
    if (removal == Removal::ban) return match.status() == Status::finished;
    return match.status() != Status::waiting || !match.seat_of(player);
  });
  return games;
}

void PlayerActions::end_games(const Deed& deed, Removal removal, std::vector<Write> also,
                              StoreJobs::AfterSave after) {
  const PlayerId player = deed.player->id;
  const auto end_held = [this, by = deed.by, player, removal, also = std::move(also),
                         after = std::move(after)](const std::vector<LiveGame*>& held) {
    // One may have begun or ended while it was waited for.
    const std::vector<LiveGame*> still = games_to_end(player, removal);
    std::vector<Revision> revisions;
    for (LiveGame* game : held) {
      const Match& match = game->match();
      if (std::ranges::find(still, game) == still.end()) {
        referee_.changes.release(*game);
      } else {
        revisions.push_back(
            {game, *with_result(match, verdict_against(match, player), by, referee_.context.now)});
      }
    }
    if (revisions.empty() && also.empty()) return after(SaveOutcome::committed);
    referee_.changes.revise_held(std::move(revisions), also, after);
  };
  referee_.holds.hold(games_to_end(player, removal), end_held);
}

// The games that the player made or joined while the first save was in flight.
void PlayerActions::end_latecomers(const Deed& deed, Removal removal) {
  end_games(deed, removal, {}, [this, deed](SaveOutcome /*outcome*/) {
    director_.catch_up_all([this, deed] { done(deed); });
  });
}

// Names and codes

void PlayerActions::act(Deed deed, const admin::Add& add) {
  auto name = new_name(add.name);
  if (!name) return errands_.refuse(name.error());
  PlayerRecord player = referee_.reception.new_player(*std::move(name));
  player.was_added = true;
  deed.player = named(player);
  errands_.save("an added player", {player, deed}, [this, deed, player] {
    directory_.tell_followers(player);
    done(deed);
  });
}

void PlayerActions::act(Deed deed, const admin::Rename& rename) {
  const auto name = new_name(rename.name);
  if (!name) return errands_.refuse(name.error());
  find_target(
      std::move(deed), rename.player, [this, name = *name](Deed on_them, const FoundPlayer& found) {
        const PlayerId player = found.player->id;
        const Reseating reseating{player, {player, name}, former_names(every_name(found), name)};
        on_them.other = std::exchange(on_them.player, reseating.into);
        errands_.save("a new name", {reseating, on_them}, [this, on_them, reseating] {
          apply(reseating);
          notify(referee_, reseating.from, {on_them.action, public_player(reseating.into)});
          done(on_them);
        });
      });
}

void PlayerActions::act(Deed deed, const admin::Code& code) {
  find_target(std::move(deed), code.player, [this](const Deed& on_them, const FoundPlayer& found) {
    if (found.player->is_banned) return errands_.refuse(is_banned(*found.player));
    const Code made{new_secret(referee_.context.world, protocol::recovery_code_length), true};
    errands_.save("a code", {PlayerChange{.player = found.player->id, .code = made}, on_them},
                  [this, on_them, made] {
                    notify(referee_, on_them.player->id,
                           {on_them.action, public_player(*on_them.player)});
                    done(on_them, {.code = made.text});
                  });
  });
}

// Merging

void PlayerActions::act(Deed deed, const admin::Merge& merge) {
  find_target(
      std::move(deed), merge.player, [this, other = merge.into](Deed on_first, FoundPlayer from) {
        find_target(std::move(on_first), other,
                    [this, from = std::move(from)](const Deed& on_both, const FoundPlayer& into) {
                      errands_.load("shared events",
                                    SharedEventsQuery{from.player->id, into.player->id},
                                    [this, on_both, from, into](const FoundEvents& shared) {
                                      this->merge(on_both, from, into, shared);
                                    });
                    });
      });
}

std::optional<Error> PlayerActions::check_merge(const FoundPlayer& from, const FoundPlayer& into) {
  const PlayerId first = from.player->id;
  const PlayerId second = into.player->id;
  if (first == second) return refusal(cause::same_player, "they are one player already");
  for (const FoundPlayer* each : {&from, &into}) {
    if (each->player->is_banned) return is_banned(*each->player);
  }
  std::optional<GameId> shared;
  for (const GameRecord& record : into.unfinished) {
    if (record.seats_player(first)) shared = record.id;
  }
  for (const LiveGame* game : referee_.games.concerning(first)) {
    if (game->concerns(second) && !game->match().record().result) shared = game->id();
  }
  if (shared) {
    Error error =
        refusal(cause::share_a_game, fmt::format("they share the game {}; end it first", *shared));
    error.game = shared;
    return error;
  }
  if (from.unfinished.size() + into.unfinished.size() <= max_games_after_merge) return std::nullopt;
  return refusal(cause::player_games,
                 fmt::format("together they have over {} unfinished games", max_games_after_merge),
                 {.limit = max_games_after_merge, .player = player_id_text(second)});
}

void PlayerActions::merge(Deed deed, const FoundPlayer& from, const FoundPlayer& into,
                          const FoundEvents& shared) {
  if (auto error = check_merge(from, into)) return errands_.refuse(*std::move(error));
  std::vector<std::string> names = every_name(from);
  names.insert(names.end(), into.former_names.begin(), into.former_names.end());
  const Reseating reseating{from.player->id, named(*into.player),
                            former_names(names, into.player->name)};
  deed.player = named(*from.player);
  deed.other = reseating.into;
  std::vector<Write> writes{reseating, deed};
  for (const EventRecord& event : shared.events) {
    auto change = with_merger(event, reseating.from, reseating.into.id);
    if (!change) return errands_.refuse(change.error());
    writes.emplace_back(*std::move(change));
  }
  const bool brings_role = from.player->is_organiser && !into.player->is_organiser;
  if (brings_role)
    writes.emplace_back(
        PlayerChange{.player = reseating.into.id, .code = Code{}, .is_organiser = true});
  errands_.save("a merge", std::move(writes), [this, deed, reseating, brings_role] {
    apply(reseating);
    tell_merged(reseating, brings_role);
    ratings_.when_up_to_date([this, deed](bool /*is_up_to_date*/) { bring_back_games(deed); });
  });
}

void PlayerActions::tell_merged(const Reseating& reseating, bool brings_role) {
  const protocol::Notice notice{"merge", public_player(reseating.into)};
  Session* stays = referee_.sessions.of_player(reseating.into.id);
  Session* goes = referee_.sessions.of_player(reseating.from);
  notify(referee_, reseating.from, notice);
  notify(referee_, reseating.into.id, notice);
  if (stays != nullptr && brings_role) {
    stays->player->is_organiser = true;
    notify(referee_, reseating.into.id, {"grant", notice.player});
  }
  if (goes == nullptr) return;
  if (stays != nullptr)
    return referee_.reception.throw_out(
        *goes, refusal(cause::merged, "you are merged with a player who is connected elsewhere"));
  // A client that is only closed comes back by itself, and is then the other player.
  referee_.context.emit(Close{goes->id});
  referee_.reception.goodbye(*goes);
}

// Paused games that nobody attended are not in memory, as those of a connected player must be.
void PlayerActions::bring_back_games(const Deed& deed) {
  referee_.jobs.load("a merged player", IdQuery{deed.other->id}, [this, deed](FoundPlayer* found) {
    if (found != nullptr && referee_.sessions.connection_of(deed.other->id)) {
      for (GameRecord& record : found->unfinished) {
        if (referee_.games.find(record.id) != nullptr) continue;
        if (const LiveGame* game = referee_.changes.adopt(std::move(record)))
          referee_.audience.broadcast(game->match());
      }
    }
    done(deed, {.player = public_player(*deed.other)});
  });
}

// To what is in memory, once it is on disk.
void PlayerActions::apply(const Reseating& reseating) {
  if (Session* session = referee_.sessions.of_player(reseating.into.id))
    session->player->name = reseating.into.name;
  referee_.recent.reseat(reseating);
  for (LiveGame* game : referee_.games.reseat(reseating)) {
    Match& match = game->match();
    const bool had_offer = match.offer().has_value();
    referee_.presence.look_at_seats(match);
    if (!game->is_stored() || (match.status() == Status::finished && !had_offer)) continue;
    referee_.audience.broadcast(match);
    referee_.audience.tell_lobby(match);
    if (match.record().kept_for) referee_.audience.tell_challenged(match);
  }
  directory_.tell_followers(reseating.into.id);
}

}  // namespace battisi::club
