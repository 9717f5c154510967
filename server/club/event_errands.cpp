#include "server/club/event_errands.hpp"

namespace battisi::club {

void EventErrands::find(const std::string& id_or_name, WithEvent then) {
  events_.find(id_or_name,
               [this, then = std::move(then)](const Expected<EventPointer, Error>& found) {
                 if (!found) return errands_.refuse(found.error());
                 director_.catch_up(*found, [this, event = *found, then](bool is_saved) {
                   if (!is_saved) return errands_.refuse(storage_unavailable());
                   then(event);
                 });
               });
}

void EventErrands::find_for(const Deed& deed, const std::string& id_or_name,
                            std::function<void(const Deed&, const EventPointer&)> then) {
  find(id_or_name, [in_event = deed, then = std::move(then)](const EventPointer& event) mutable {
    in_event.event = event->id();
    then(in_event, event);
  });
}

void EventErrands::save(const EventPointer& event, std::vector<Write> writes,
                        std::function<void()> then) {
  errands_.save("an event", std::move(writes), [this, event, then = std::move(then)] {
    director_.catch_up(event, [then](bool /*is_saved*/) { then(); });
  });
}

void EventErrands::report(const Deed& deed) {
  report_done(referee_, errands_, deed, protocol::Done{.event = event_id_text(deed.event.value())});
}

}  // namespace battisi::club
