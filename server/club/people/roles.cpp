#include "server/club/people/roles.hpp"

#include <vector>

#include "battisi/engine/text.hpp"
#include "server/club/people/secrets.hpp"
#include "server/club/people/targets.hpp"
#include "server/records/appearance.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

void check_key(const Roles& roles, const Asker& asker, const std::string& typed) {
  const std::string& address = asker.session().address;
  const std::string& key = roles.context.club_settings.key;
  refuse_if(roles.pin_guard.check_lock(address, roles.context.now));
  if (!key.empty() && is_same_secret(typed_secret(typed), key)) return;
  refuse(roles.pin_guard.count_wrong_secret(
      address, roles.context.now,
      refusal(cause::wrong_key, "that is not the organisers' key, or it has been replaced")));
}

// `player` has the token that is to carry the role.
PlayerChange change_of_role(const PlayerRecord& player, bool is_organiser) {
  PlayerChange change{.player = player.id, .is_organiser = is_organiser};
  if (is_organiser && !player.is_organiser) change.token = player.token;  // Voids merged ones.
  if (is_organiser) change.code = Code{};  // Whoever has seen it must not gain the role by it.
  return change;
}

void tell_of_role(const Roles& roles, const PlayerRecord& player, bool is_organiser) {
  if (Session* session = roles.sessions.of_player(player.id)) {
    session->player->is_organiser = is_organiser;
    if (!session->player->has_plain_token) {
      roles.sessions.push(session->id, protocol::Notice{is_organiser ? "grant" : "revoke",
                                                        public_player(named(player))});
    }
  }
  roles.directory.tell_followers(player.id);
}

Task<Done> set_role(const Roles& roles, Errand& errand, PlayerRecord player, bool is_organiser) {
  errand.entry.player = named(player);
  const PlayerChange change = change_of_role(player, is_organiser);
  ClubSettings settings = roles.context.club_settings;
  if (!is_organiser) settings.key.clear();  // Or they would get the role back by it.
  co_await errand.save(player, change, settings, errand.entry);
  if (change.token) roles.reception.shut_out_merged_tokens(player.id, *change.token);
  tell_of_role(roles, player, is_organiser);
  co_return Done{public_player(named(player))};
}

// Other phones may have the asker's token, so the role goes with another.
Task<Done> organise_with_other_token(const Roles& roles, const Asker& asker, Errand& errand) {
  const PlayerRecord player = asker.player();
  const IdQuery query{player.id};
  const FoundPlayer found = co_await asker.load("a player", query);
  std::string token = found.player.value_or(player).token;
  PlayerChange change{.player = player.id};
  if (!player.is_organiser) {
    change = change_of_role(player, true);
    if (player.token != found.lent_token)
      change.lent_token = player.has_plain_token ? token : player.token;
    change.token = token = new_token(roles.context.world);
  }
  errand.entry.player = named(player);
  co_await errand.save(player, change, errand.entry);

  if (Session* session = asker.find_session()) {
    session->player->token = token;
    session->player->has_plain_token = false;
    roles.reception.note_phone(*session);
  } else if (change.token) {
    roles.reception.shut_out_other_tokens(player.id, token);
  }
  tell_of_role(roles, player, true);
  co_return Done{.player = public_player(named(player)), .token = token};
}

// One who is not an organiser is not theirs to become, and is no namesake either.
Task<FoundPlayer> find_organiser(const Asker& asker, std::string who) {
  if (!typed_player_id(who)) {
    const NamesakesQuery query{{appearance_of(who)}};
    const FoundPeople namesakes = co_await asker.load("namesakes", query);
    FoundPlayer several;
    for (const PlayerRecord& each : namesakes.players) {
      if (each.is_organiser) several.namesakes.push_back(each.id);
    }
    if (several.namesakes.size() > 1) refuse(no_one_player(who, several));
    if (!several.namesakes.empty()) who = player_id_text(several.namesakes.front());
  }
  FoundPlayer found = co_await asker.look_for_player(who);
  if (!found.player || !found.player->is_organiser)
    refuse({ErrorCode::no_such_player, "there is no organiser " + excerpt(who)});
  co_return found;
}

}  // namespace

Answer<request::Organise> Roles::serve(const Asker& asker, const request::Organise& asked) const {
  Errand errand = co_await errands.begin(asker);
  check_key(*this, asker, asked.key);
  const PlayerRecord player = asker.player();
  if (player.acts_as_organiser()) co_return Done{public_player(named(player))};
  if (player.has_plain_token || asked.new_token.value_or(false))
    co_return co_await organise_with_other_token(*this, asker, errand);
  co_return co_await set_role(*this, errand, player, true);
}

Task<std::string> Roles::use_key(const Asker& asker, const request::Hello& hello) const {
  if (!hello.name) refuse(refusal(cause::name_missing, "name must say which organiser you are"));
  Errand errand = co_await errands.begin(asker);
  check_key(*this, asker, hello.key.value());
  const FoundPlayer found = co_await find_organiser(asker, *hello.name);
  if (found.player->is_banned) refuse(banned_from_server());
  errand.entry.action = request::Organise::type;
  errand.entry.by = errand.entry.player = named(*found.player);
  co_await errand.save(errand.entry);
  co_return found.player->token;
}

Answer<request::StepDown> Roles::serve(const Asker& asker,
                                       const request::StepDown& /*asked*/) const {
  if (asker.player().acts_as_organiser())
    co_await make_plain(asker.insisting(), asker.player().token);
  co_return Done{};
}

Task<> Roles::step_down(const Asker& asker, std::string token) const {
  const PlayerQuery query{token};
  const FoundPlayer found = co_await asker.load("a player", query);
  if (found.player && found.player->acts_as_organiser())
    co_await make_plain(asker.insisting(), token);
}

// The token stays the same, so no copy of it keeps the role, and a lost reply locks nobody out. It
// goes on if the asker has gone, as a phone that is handed over does not wait.
Task<> Roles::make_plain(Asker asker, std::string token) const {
  const Errand errand = co_await errands.begin_own(request::StepDown::type);
  const PlayerQuery query{token};
  const FoundPlayer found = co_await asker.load("a player", query);
  if (!found.player || !found.player->acts_as_organiser()) co_return;
  const PlayerChange change{.player = found.player->id,
                            .token = new_token(context.world),
                            .code = Code{},
                            .lent_token = token};
  const AuditEntry entry{.time = context.world.wall_time().since_1970,
                         .by = named(*found.player),
                         .action = std::string{request::StepDown::type},
                         .player = named(*found.player)};
  co_await errand.save(change, entry);
  reception.shut_out_merged_tokens(change.player, token);
  if (Session* session = sessions.of_player(change.player)) session->player->has_plain_token = true;
}

Answer<admin::Grant> Roles::serve(const Asker& asker, const admin::Grant& grant) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await asker.find_player(grant.player);
  refuse_if_merged(grant.player, *found.player);
  refuse_if_banned(*found.player);
  co_return co_await set_role(*this, errand, *found.player, true);
}

Answer<admin::Revoke> Roles::serve(const Asker& asker, const admin::Revoke& revoke) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await asker.find_player(revoke.player);
  refuse_if_merged(revoke.player, *found.player);
  co_return co_await set_role(*this, errand, *found.player, false);
}

Answer<admin::Key> Roles::serve(const Asker& asker, const admin::Key& /*key*/) const {
  const Errand errand = co_await errands.begin(asker);
  ClubSettings settings = context.club_settings;
  settings.key = new_secret(context.world, key_length);
  co_await errand.save(settings, errand.entry);
  co_return Done{.key = settings.key};
}

}  // namespace battisi::club
