#include "server/club/people/enrolment.hpp"

#include <algorithm>

#include "server/club/people/secrets.hpp"
#include "server/club/people/targets.hpp"
#include "server/records/appearance.hpp"
#include "server/referee/sessions/player_names.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

std::string new_name(const std::string& typed, const Settings& settings) {
  std::string name = or_refuse(well_formed_name(typed));
  refuse_if(check_new_name(name, settings));
  return name;
}

}  // namespace

std::vector<std::string> former_names(const FoundPlayer& player, const std::string& present,
                                      const std::vector<std::string>& more) {
  std::vector<std::string> kept;
  const auto keep = [&](const std::string& name) {
    if (kept.size() < max_former_names && name != present && std::ranges::count(kept, name) == 0)
      kept.push_back(name);
  };
  keep(player.player->name);
  std::ranges::for_each(player.former_names, keep);
  std::ranges::for_each(more, keep);
  return kept;
}

PlayerRecord added_player(Reception& reception, std::string name) {
  PlayerRecord player = reception.new_player(std::move(name));
  player.was_added = player.is_name_locked = true;
  return player;
}

Answer<admin::Add> Enrolment::serve(const Asker& asker, const admin::Add& add) const {
  const std::string name = new_name(add.name, context.settings);
  Errand errand = co_await errands.begin(asker);
  if (add.unless_taken.value_or(false)) {
    const NamesakesQuery query{{appearance_of(name)}};
    const FoundPeople namesakes = co_await asker.load("namesakes", query);
    if (!namesakes.players.empty()) refuse(name_taken(name));
  }
  const PlayerRecord player = added_player(reception, name);
  errand.entry.player = named(player);
  co_await errand.save(player, errand.entry);
  directory.tell_followers(player);
  co_return done_to_target(errand);
}

Answer<admin::Rename> Enrolment::serve(const Asker& asker, const admin::Rename& rename) const {
  const std::string name = new_name(rename.name, context.settings);
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await find_target(asker, errand, rename.player);
  const PlayerId player = found.player->id;
  const Reseating reseating{player, {player, name}, former_names(found, name)};
  errand.entry.other = std::exchange(errand.entry.player, reseating.into);
  const PlayerChange lock{.player = player, .is_name_locked = true};
  co_await errand.save(reseating, lock, errand.entry);
  if (Session* session = sessions.of_player(player)) session->player->is_name_locked = true;
  sessions.push_to_player(player, notice_to_target(errand));
  co_return done_to_target(errand);
}

Answer<admin::FreeName> Enrolment::serve(const Asker& asker, const admin::FreeName& asked) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await find_target(asker, errand, asked.player);
  const PlayerChange change{.player = found.player->id, .is_name_locked = false};
  co_await errand.save(change, errand.entry);
  if (Session* session = sessions.of_player(change.player)) session->player->is_name_locked = false;
  sessions.push_to_player(change.player, notice_to_target(errand));
  co_return done_to_target(errand);
}

Answer<admin::Code> Enrolment::serve(const Asker& asker, const admin::Code& code) const {
  Errand errand = co_await errands.begin(asker);
  const FoundPlayer found = co_await find_target(asker, errand, code.player);
  refuse_if_banned(*found.player);
  const Code made{new_secret(context.world, protocol::recovery_code_length), true};
  const PlayerChange change{.player = found.player->id, .code = made};
  co_await errand.save(change, errand.entry);
  sessions.push_to_player(change.player, notice_to_target(errand));
  Done done = done_to_target(errand);
  done.code = made.text;
  co_return done;
}

}  // namespace battisi::club
