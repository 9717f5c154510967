#include "server/club/house.hpp"

#include <fmt/core.h>

#include "server/club/player_lookup.hpp"
#include "server/club/secrets.hpp"
#include "server/club/shown_text.hpp"

namespace battisi::club {

// The role

void House::organise(Session& session, const request::Organise& asked) {
  errands_.add(session, Errands::Rank::player,
               [this, key = typed_secret(asked.key)](Session& asker) {
                 const Instant now = referee_.context.now;
                 if (auto lock = referee_.pin_guard.check_lock(asker.address, now))
                   return errands_.refuse(*std::move(lock));
                 if (settings_.key.empty() || !is_same_secret(key, settings_.key)) {
                   return errands_.refuse(referee_.pin_guard.count_wrong_secret(
                       asker.address, now,
                       refusal(cause::wrong_key,
                               "that is not the organisers' key, or it has been replaced")));
                 }
                 const PlayerRecord& player = *asker.player;
                 if (player.is_organiser)
                   return errands_.reply(protocol::Done{public_player(named(player))});
                 set_role({.time = referee_.context.world.wall_time().since_1970,
                           .by = named(player),
                           .action = std::string{request::Organise::type}},
                          player, true);
               });
}

void House::act(Deed deed, const admin::Grant& grant) {
  errands_.find_player(grant.player, [this, deed = std::move(deed)](const FoundPlayer& found) {
    if (found.player->is_banned) return errands_.refuse(is_banned(*found.player));
    set_role(deed, *found.player, true);
  });
}

void House::act(Deed deed, const admin::Revoke& revoke) {
  errands_.find_player(revoke.player, [this, deed = std::move(deed)](const FoundPlayer& found) {
    set_role(deed, *found.player, false);
  });
}

void House::set_role(Deed deed, const PlayerRecord& player, bool is_organiser) {
  deed.player = named(player);
  PlayerChange change{.player = player.id, .is_organiser = is_organiser};
  ClubSettings settings = settings_;
  if (is_organiser && !player.is_organiser) change.token = player.token;  // Voids merged ones.
  // Whoever has seen their code must not gain the role by it, nor they get it back by the key.
  if (is_organiser) change.code = Code{};
  if (!is_organiser) settings.key.clear();
  errands_.save(
      "a role", {player, change, settings, deed}, [this, deed, settings, change, is_organiser] {
        settings_ = settings;
        const PlayerId id = deed.player->id;
        if (change.token) referee_.reception.shut_out_other_tokens(id, *change.token);
        if (Session* session = referee_.sessions.of_player(id))
          session->player->is_organiser = is_organiser;
        notify(referee_, id, {is_organiser ? "grant" : "revoke", public_player(*deed.player)});
        directory_.tell_followers(id);
        report_done(referee_, errands_, deed, protocol::Done{public_player(*deed.player)});
      });
}

void House::act(const Deed& deed, const admin::Key& /*key*/) {
  ClubSettings settings = settings_;
  settings.key = new_secret(referee_.context.world, key_length);
  errands_.save("a key", {settings, deed}, [this, deed, settings] {
    settings_ = settings;
    report_done(referee_, errands_, deed, protocol::Done{.key = settings.key});
  });
}

// The door

protocol::DoorState House::door_state() const {
  return {settings_.is_door_open, referee_.context.settings.pin};
}

void House::act(Deed deed, const admin::Door& door) {
  if (!door.open) return errands_.reply(door_state());
  ClubSettings settings = settings_;
  settings.is_door_open = *door.open;
  deed.detail = *door.open ? "open" : "closed";
  errands_.save("the door", {settings, deed}, [this, deed, settings] {
    settings_ = settings;
    report_done(referee_, errands_, deed, door_state());
  });
}

void House::act(const Deed& deed, const admin::Pin& /*pin*/) {
  constexpr std::uint64_t pins = 10000;
  Context& context = referee_.context;
  if (context.settings.is_pin_fixed)
    return errands_.refuse(
        refusal(cause::pin_fixed, "the server's settings fix the PIN, or turn it off"));
  NewPin pin;
  while (pin.digits.empty() || pin.digits == context.settings.pin)
    pin.digits = fmt::format("{:04}", context.world.random() % pins);
  errands_.save("a PIN", {pin, deed}, [this, &context, deed, pin] {
    context.emit(PinChanged{pin.digits});
    if (!context.settings.is_pin_fixed) context.settings.pin = pin.digits;
    referee_.look_at_pin();
    report_done(referee_, errands_, deed, door_state());
  });
}

void House::act(Deed deed, const admin::Announce& announce) {
  deed.detail = trimmed(announce.text);
  if (auto error = check_shown_text("text", *deed.detail, protocol::max_announcement_code_points))
    return errands_.refuse(*std::move(error));
  errands_.save("an announcement", {deed}, [this, deed] {
    referee_.broadcasts.tell(protocol::Announcement{*deed.detail}, [this, deed] {
      report_done(referee_, errands_, deed, protocol::Done{});
    });
  });
}

void House::act(Deed deed, const admin::Season& /*season*/) {
  const NewSeason season = ratings_.next_season();
  deed.detail = std::to_string(season.season);
  errands_.save("a season", {season, deed}, [this, deed] {
    referee_.broadcasts.tell(protocol::Notice{deed.action}, [this, deed] {
      report_done(referee_, errands_, deed, protocol::Done{});
    });
  });
}

}  // namespace battisi::club
