#include "server/club/events/entry_actions.hpp"

#include <fmt/core.h>

#include "server/club/events/event_terms.hpp"
#include "server/records/guru_entry.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

using OwnChange = EventChanged (*)(const EventRecord&, const Session&);

Task<protocol::Entry> change_own_entry(const EntryActions& actions, const Asker& asker,
                                       std::string id_or_name, OwnChange decide) {
  const EventPointer event = co_await actions.events.find(asker, id_or_name);
  const Errand errand = co_await actions.runner.begin_errand(asker, *event);
  const PlayerRecord player = asker.player();
  const EventChange change = or_refuse(decide(event->record, asker.session()));
  // The store may have forgotten a guest who sat idle.
  if (!change.is_empty()) co_await errand.save(player, change);
  co_await succeeds(EventRunner::catch_up(errand, *event));
  co_return actions.views.entry_of(*event, player.id);
}

Task<EntrantRecord> find_entrant(const EntryActions& actions, const Asker& asker,
                                 const std::string& who, bool may_be_banned) {
  if (names_the_guru(who)) co_return guru_entrant(who, actions.new_games);
  const FoundPlayer found = co_await asker.find_player(who);
  if (!may_be_banned) refuse_if_banned(*found.player);
  co_return entrant_for(*found.player);
}

AuditEntry about_entrant(AuditEntry entry, const EntrantRecord& entrant) {
  if (const auto player = parse_player_id(entrant.id)) {
    entry.player = {*player, entrant.name};
  } else {
    entry.detail = entrant.id;
  }
  return entry;
}

}  // namespace

// By the players themselves

// A club may use one name week after week.
Answer<request::EnterEvent> EntryActions::serve(const Asker& asker,
                                                const request::EnterEvent& asked) const {
  return change_own_entry(*this, asker, events.prefer_unfinished(asked.event),
                          [](const EventRecord& event, const Session& session) {
                            return with_own_entry(event, *session.player, session.address);
                          });
}

Answer<request::LeaveEvent> EntryActions::serve(const Asker& asker,
                                                const request::LeaveEvent& asked) const {
  return change_own_entry(
      *this, asker, asked.event, [](const EventRecord& event, const Session& session) {
        return without_entrant(event, player_id_text(session.player->id), Membership::left);
      });
}

// By an organiser

Answer<admin::CreateEvent> EntryActions::serve(const Asker& asker,
                                               const admin::CreateEvent& create) const {
  EventHeader header = header_from(create, context);
  Errand errand = co_await errands.begin(asker);
  refuse_if(events.check_room());
  errand.entry.event = header.id = events.next_id();
  errand.entry.detail = header.name;
  std::vector<Write> writes{EventChange{header.id, header}, errand.entry};
  if (header.real_boards) {
    AuditEntry entry = errand.entry;
    entry.action = "event_real_boards";
    entry.detail.reset();
    writes.emplace_back(std::move(entry));
  }
  co_await errand.save(writes);
  co_return done_to_event(errand);
}

Answer<admin::EnterPlayers> EntryActions::serve(const Asker& asker,
                                                const admin::EnterPlayers& enter) const {
  if (enter.players.empty() || std::ssize(enter.players) > protocol::max_entrants) {
    refuse(refusal(cause::bad_field,
                   fmt::format("players must have 1 to {} of them", protocol::max_entrants),
                   {.field = "players"}));
  }
  const PlayerChanges::Mark read_at = player_changes.mark();
  std::vector<EntrantRecord> entrants;
  for (const std::string& who : enter.players) {
    EntrantRecord entrant = co_await find_entrant(*this, asker, who, false);
    entrants.push_back(std::move(entrant));
  }
  const EventPointer event = co_await events.find(asker, enter.event);

  const Errand errand = co_await runner.begin_errand(asker, *event);
  for (EntrantRecord& entrant : entrants) {
    if (player_changes.has_changed(parse_player_id(entrant.id).value_or(0), read_at))
      entrant = co_await find_entrant(*this, asker, entrant.id, false);
  }
  const EventChange change = or_refuse(with_entrants(event->record, entrants));
  std::vector<Write> entries;
  entries.reserve(change.entrants.size());
  for (const EntrantRecord& entrant : change.entrants)
    entries.emplace_back(about_entrant(errand.entry, entrant));
  if (!change.is_empty()) co_await errand.save(change, entries);
  co_await succeeds(EventRunner::catch_up(errand, *event));
  co_return done_to_event(errand);
}

Answer<admin::RemoveEntrant> EntryActions::serve(const Asker& asker,
                                                 const admin::RemoveEntrant& remove) const {
  const EntrantRecord entrant = co_await find_entrant(*this, asker, remove.player, true);
  const EventPointer event = co_await events.find(asker, remove.event);
  const Errand errand = co_await runner.begin_errand(asker, *event);
  const EventChange change =
      or_refuse(without_entrant(event->record, entrant.id, Membership::removed));
  co_await errand.save(change, about_entrant(errand.entry, entrant));
  co_await succeeds(EventRunner::catch_up(errand, *event));
  co_return done_to_event(errand);
}

}  // namespace battisi::club
