#include "server/club/box_actions.hpp"

#include <algorithm>

#include "server/club/computed.hpp"
#include "server/club/people/secrets.hpp"
#include "server/records/appearance.hpp"
#include "server/referee/sessions/player_names.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

using protocol::BoxAction;
using protocol::BoxState;

// A phone with a date outside these does not know it either.
constexpr std::chrono::sys_days earliest_date = std::chrono::year{2026} / 1 / 1;
constexpr std::chrono::sys_days latest_date = std::chrono::year{2100} / 1 / 1;

const BoxLink& link_of(const Context& context) {
  if (!context.settings.box) refuse(refusal(cause::no_box, "this server is not a box"));
  return *context.settings.box;
}

// `action` is a literal.
Task<BoxState> ask_root(const BoxActions& box, std::string_view action, std::int64_t number) {
  const BoxLink link = link_of(box.context);
  const auto work = [link, action, number] { return link.ask_root(action, number); };
  const auto answer = co_await computed(box.computations, work);
  BoxState state = or_refuse(answer);
  link.add_own_facts(state);
  co_return state;
}

std::int64_t number_for(const admin::ChangeBox& change) {
  if (change.action == BoxAction::set_date) {
    const std::chrono::sys_time<Millis> now{change.now.value_or(Millis{})};
    if (now < earliest_date || now >= latest_date)
      refuse(refusal(cause::bad_field, "now must be Unix milliseconds, from 2026 to 2099",
                     {.field = "now"}));
    return std::chrono::floor<std::chrono::seconds>(*change.now).count();
  }
  if (change.action != BoxAction::use_stick && change.action != BoxAction::restore) return 0;
  if (!change.stick) refuse(refusal(cause::bad_field, "stick is missing", {.field = "stick"}));
  return *change.stick;
}

void check_box_secret(const BoxActions& box, const Asker& asker, const std::string& typed) {
  const std::string& address = asker.session().address;
  const auto secret = link_of(box.context).secret();
  if (!secret) {
    refuse(refusal(cause::set_up_already,
                   "this box's secret has been used; a new one on its card works once more"));
  }
  refuse_if(box.pin_guard.check_lock(address, box.context.now));
  if (is_same_secret(appearance_of(typed), appearance_of(*secret))) return;
  refuse(box.pin_guard.count_wrong_secret(
      address, box.context.now,
      refusal(cause::wrong_secret, "that is not the secret in the card's battisi.txt")));
}

Task<std::optional<PlayerRecord>> organiser_called(const Asker& asker, const std::string& name) {
  const NamesakesQuery query{{appearance_of(name)}};
  const FoundPeople namesakes = co_await asker.load("namesakes", query);
  const auto known = std::ranges::find_if(namesakes.players, &PlayerRecord::is_organiser);
  if (known == namesakes.players.end()) co_return std::nullopt;
  const IdQuery with_token{known->id};
  const FoundPlayer found = co_await asker.load("a player", with_token);
  co_return found.player;
}

}  // namespace

Answer<admin::Box> BoxActions::serve(const Asker& /*asker*/, const admin::Box& /*box*/) const {
  return ask_root(*this, "look", 0);
}

Answer<admin::ChangeBox> BoxActions::serve(const Asker& asker,
                                           const admin::ChangeBox& change) const {
  link_of(context);
  const std::int64_t number = number_for(change);
  // The wish is logged first, since the box may be off before it answers. A card that can save
  // nothing must still let its box be switched off or restored.
  Errand errand = co_await errands.begin(asker);
  errand.entry.detail = name_of(change.action);
  co_await succeeds(errand.save(errand.entry));
  errand.end();
  co_return co_await ask_root(*this, name_of(change.action), number);
}

Task<std::string> BoxActions::set_up(const Asker& asker, const request::Hello& hello) const {
  if (!hello.name) refuse(refusal(cause::name_missing, "name is missing"));
  const std::string name = or_refuse(well_formed_name(*hello.name));
  refuse_if(check_new_name(name, context.settings));
  Errand errand = co_await errands.begin(asker);
  check_box_secret(*this, asker, hello.secret.value());

  std::optional<PlayerRecord> known = co_await organiser_called(asker, name);
  const PlayerRecord player = known ? *std::move(known) : reception.new_player(name);
  const PlayerChange role{.player = player.id, .is_organiser = true};
  ClubSettings settings = context.club_settings;
  settings.key = new_secret(context.world, key_length);
  errand.entry.action = request::Organise::type;
  errand.entry.by = errand.entry.player = named(player);
  co_await errand.save(player, role, settings, errand.entry);

  // Within the errand, so that a second phone finds it spent. If the first has gone, it would have
  // neither token nor key, so the secret stays good.
  asker.session().new_key = std::make_unique<std::string>(settings.key);
  co_await ask_root(*this, "spend_secret", 0);
  co_return player.token;
}

}  // namespace battisi::club
