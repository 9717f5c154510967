#include "server/club/people/roles.hpp"

#include "server/club/people/secrets.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

Task<Done> set_role(const Roles& roles, Errand& errand, PlayerRecord player, bool is_organiser) {
  errand.entry.player = named(player);
  PlayerChange change{.player = player.id, .is_organiser = is_organiser};
  ClubSettings settings = roles.context.club_settings;
  if (is_organiser && !player.is_organiser) change.token = player.token;  // Voids merged ones.
  // Whoever has seen their code must not gain the role by it, nor they get it back by the key.
  if (is_organiser) change.code = Code{};
  if (!is_organiser) settings.key.clear();
  co_await errand.save(player, change, settings, errand.entry);

  if (change.token) roles.reception.shut_out_other_tokens(player.id, *change.token);
  if (Session* session = roles.sessions.of_player(player.id))
    session->player->is_organiser = is_organiser;
  const protocol::Player shown = public_player(named(player));
  roles.sessions.push_to_player(player.id,
                                protocol::Notice{is_organiser ? "grant" : "revoke", shown});
  roles.directory.tell_followers(player.id);
  co_return Done{shown};
}

}  // namespace

Answer<request::Organise> Roles::serve(const Asker& asker, const request::Organise& asked) const {
  Errand errand = co_await errands.begin(asker);
  const std::string& address = asker.session().address;
  const std::string& key = context.club_settings.key;
  refuse_if(pin_guard.check_lock(address, context.now));
  if (key.empty() || !is_same_secret(typed_secret(asked.key), key)) {
    refuse(pin_guard.count_wrong_secret(
        address, context.now,
        refusal(cause::wrong_key, "that is not the organisers' key, or it has been replaced")));
  }
  if (asker.player().is_organiser) co_return Done{public_player(named(asker.player()))};
  co_return co_await set_role(*this, errand, asker.player(), true);
}

Answer<admin::Grant> Roles::serve(const Asker& asker, const admin::Grant& grant) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await asker.find_player(grant.player);
  refuse_if_banned(*found.player);
  co_return co_await set_role(*this, errand, *found.player, true);
}

Answer<admin::Revoke> Roles::serve(const Asker& asker, const admin::Revoke& revoke) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await asker.find_player(revoke.player);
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
