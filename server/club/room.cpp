#include "server/club/room.hpp"

#include <fmt/core.h>

#include "server/club/shown_text.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

protocol::DoorState door_state(const Context& context) {
  return {context.club_settings.is_door_open, context.settings.pin};
}

}  // namespace

Answer<admin::Door> Room::serve(const Asker& asker, const admin::Door& door) const {
  if (!door.open) co_return door_state(context);
  Errand errand = co_await errands.begin(asker);
  ClubSettings settings = context.club_settings;
  settings.is_door_open = *door.open;
  errand.entry.detail = *door.open ? "open" : "closed";
  co_await errand.save(settings, errand.entry);
  co_return door_state(context);
}

Answer<admin::Pin> Room::serve(const Asker& asker, const admin::Pin& /*pin*/) const {
  constexpr std::uint64_t pins = 10000;
  const Errand errand = co_await errands.begin(asker);
  if (context.settings.is_pin_fixed)
    refuse(refusal(cause::pin_fixed, "the server's settings fix the PIN, or turn it off"));
  NewPin pin;
  while (pin.digits.empty() || pin.digits == context.settings.pin)
    pin.digits = fmt::format("{:04}", context.world.random() % pins);
  co_await errand.save(pin, errand.entry);

  context.emit(PinChanged{pin.digits});
  if (!context.settings.is_pin_fixed) context.settings.pin = pin.digits;
  if (pin_guard.set_pin(context.settings.pin)) broadcasts.tell(protocol::Notice{"pin"});
  co_return door_state(context);
}

Answer<request::CheckPin> Room::serve(const Asker& asker, const request::CheckPin& asked) const {
  refuse_if(pin_guard.check(asker.session().address, asked.pin, context.now));
  co_return Done{};
}

Answer<admin::Announce> Room::serve(const Asker& asker, const admin::Announce& announce) const {
  const protocol::Announcement announcement{std::string{trimmed(announce.text)}};
  refuse_if(check_shown_text("text", announcement.text, protocol::max_announcement_code_points));
  Errand errand = co_await errands.begin(asker);
  errand.entry.detail = announcement.text;
  co_await errand.save(errand.entry);
  const Later<> all_told;
  broadcasts.tell(announcement, all_told);
  co_await all_told;
  co_return Done{};
}

Answer<admin::Season> Room::serve(const Asker& asker, const admin::Season& /*season*/) const {
  Errand errand = co_await errands.begin(asker);
  const NewSeason season{ratings.season() + 1};
  errand.entry.detail = std::to_string(season.season);
  co_await errand.save(season, errand.entry);
  const Later<> all_told;
  broadcasts.tell(protocol::Notice{errand.entry.action}, all_told);
  co_await all_told;
  co_return Done{};
}

}  // namespace battisi::club
