#include "server/club/entry_actions.hpp"

#include <fmt/core.h>

#include "server/club/event_terms.hpp"
#include "server/club/player_lookup.hpp"

namespace battisi::club {
namespace {

Deed about_entrant(Deed deed, const EntrantRecord& entrant) {
  if (const auto player = parse_player_id(entrant.id)) {
    deed.player = {*player, entrant.name};
  } else {
    deed.detail = entrant.id;
  }
  return deed;
}

}  // namespace

// By the players themselves

// A club may use one name week after week.
void EntryActions::serve(Session& session, const request::EnterEvent& asked) {
  const std::string wanted = events_.prefer_unfinished(asked.event);
  serve_own(session, wanted, [](const EventRecord& event, const PlayerRecord& player) {
    return with_entrants(event, {entrant_for(player)}, false);
  });
}

void EntryActions::serve(Session& session, const request::LeaveEvent& asked) {
  serve_own(session, asked.event, [](const EventRecord& event, const PlayerRecord& player) {
    return without_entrant(event, player_id_text(player.id), Membership::left);
  });
}

void EntryActions::serve_own(const Session& session, const std::string& event, Decide decide) {
  const auto change = [this, decide = std::move(decide)](const EventPointer& found) {
    const Session* asker = errands_.asker();
    if (asker == nullptr) return errands_.end();
    const EventChanged changed = decide(found->record, *asker->player);
    if (!changed) return errands_.refuse(changed.error());
    const auto reply = [this, found, player = asker->player->id] {
      errands_.reply(views_.entry_of(*found, player));
    };
    if (changed->is_empty()) return reply();
    // The store may have forgotten a guest who sat idle.
    steps_.save(found, {*asker->player, *changed}, reply);
  };
  errands_.add(session, Errands::Rank::player,
               [this, event, change](const Session& /*asker*/) { steps_.find(event, change); });
}

// By an organiser

void EntryActions::act(Deed deed, const admin::CreateEvent& create) {
  auto header = header_from(create, referee_.context);
  if (!header) return errands_.refuse(header.error());
  if (events_.unfinished().size() >= LiveEvents::max_unfinished) {
    return errands_.refuse(refusal(cause::server_events,
                                   fmt::format("the server may have {} unfinished events; end one",
                                               LiveEvents::max_unfinished),
                                   {.limit = LiveEvents::max_unfinished}));
  }
  header->id = events_.next_id();
  deed.event = header->id;
  deed.detail = header->name;
  errands_.save("a new event", {EventChange{header->id, *header}, deed},
                [this, deed] { steps_.report(deed); });
}

// A step at a time, since each name is looked up in the store.
void EntryActions::find_entrants(std::vector<std::string> wanted, std::vector<EntrantRecord> found,
                                 WithEntrants then) {
  while (found.size() < wanted.size() && names_the_guru(wanted[found.size()])) {
    const auto guru = guru_entrant(wanted[found.size()], referee_.new_games);
    if (!guru) return errands_.refuse(guru.error());
    found.push_back(*guru);
  }
  if (found.size() == wanted.size()) return then(found);
  const std::string next = wanted[found.size()];
  errands_.find_player(next, [this, wanted = std::move(wanted), found = std::move(found),
                              then = std::move(then)](const FoundPlayer& known) mutable {
    if (known.player->is_banned) return errands_.refuse(is_banned(*known.player));
    found.push_back(entrant_for(*known.player));
    find_entrants(std::move(wanted), std::move(found), std::move(then));
  });
}

void EntryActions::act(Deed deed, const admin::EnterPlayers& enter) {
  if (enter.players.empty() || std::ssize(enter.players) > protocol::max_entrants) {
    return errands_.refuse(refusal(
        cause::bad_field, fmt::format("players must have 1 to {} of them", protocol::max_entrants),
        {.field = "players"}));
  }
  const auto enter_all = [this](const Deed& in_event, const EventPointer& event,
                                const std::vector<EntrantRecord>& entrants) {
    const EventChanged changed = with_entrants(event->record, entrants, true);
    if (!changed) return errands_.refuse(changed.error());
    if (changed->is_empty()) return steps_.report(in_event);
    std::vector<Write> writes{*changed};
    for (const EntrantRecord& entrant : changed->entrants)
      writes.emplace_back(about_entrant(in_event, entrant));
    steps_.save(event, std::move(writes), [this, in_event] { steps_.report(in_event); });
  };
  find_entrants(enter.players, {},
                [this, deed = std::move(deed), name = enter.event,
                 enter_all](const std::vector<EntrantRecord>& entrants) {
                  steps_.find_for(
                      deed, name,
                      [entrants, enter_all](const Deed& in_event, const EventPointer& event) {
                        enter_all(in_event, event, entrants);
                      });
                });
}

void EntryActions::act(Deed deed, const admin::RemoveEntrant& remove) {
  const auto with_entrant = [this, deed = std::move(deed),
                             name = remove.event](const EntrantRecord& entrant) {
    steps_.find_for(deed, name, [this, entrant](const Deed& in_event, const EventPointer& event) {
      this->remove(about_entrant(in_event, entrant), event, entrant);
    });
  };
  if (names_the_guru(remove.player)) {
    const auto guru = guru_entrant(remove.player, referee_.new_games);
    return guru ? with_entrant(*guru) : errands_.refuse(guru.error());
  }
  errands_.find_player(remove.player, [with_entrant](const FoundPlayer& found) {
    with_entrant(entrant_for(*found.player));
  });
}

void EntryActions::remove(const Deed& deed, const EventPointer& event,
                          const EntrantRecord& entrant) {
  const EventChanged changed = without_entrant(event->record, entrant.id, Membership::removed);
  if (!changed) return errands_.refuse(changed.error());
  steps_.save(event, {*changed, deed}, [this, deed] { steps_.report(deed); });
}

}  // namespace battisi::club
