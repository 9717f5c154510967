#include "server/club/events/event_edits.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/club/events/entries.hpp"
#include "server/club/events/event_boards.hpp"
#include "server/club/events/event_terms.hpp"
#include "server/club/events/revival.hpp"
#include "server/club/events/rounds.hpp"
#include "server/scoring/progress.hpp"
#include "server/scoring/standings.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

void check_new_rounds(const EventRecord& event, const EventHeader& header) {
  refuse_if(check_rounds(header));
  const auto refuse_rounds = [](const std::string& why) {
    refuse(refusal(cause::bad_field, why, {.field = "rounds"}));
  };
  if (header.rounds < event.round())
    refuse_rounds(fmt::format("round {} has been paired already", event.round()));
  if (std::ssize(event.entrants) > scoring::most_entrants(header))
    refuse_rounds(fmt::format("an event may have {} games", scoring::max_games_of_event));
  // An open event may yet get more entrants.
  if (event.round() > 0 && header.rounds > event.header.rounds)
    refuse_if(check_rounds_fit(event, *header.rounds));
}

void check_may_use_real_boards(const EventRecord& event) {
  refuse_if(check_none_in_play(event.pairings));
  for (const EntrantRecord& entrant : event.entrants) {
    if (level_of(entrant.id) && entrant.is_present())
      refuse(refusal(cause::real_boards, "the Guru cannot play on a real board; take it out"));
  }
}

EventHeader changed_header(const EventRecord& event, const admin::ChangeEvent& asked) {
  EventHeader header = event.header;
  if (asked.name) {
    header.name = trimmed(*asked.name);
    refuse_if(check_name(header));
  }
  if (asked.rounds) {
    header.rounds = asked.rounds;
    check_new_rounds(event, header);
    header.finished &= header.rounds == event.round();
  }
  header.real_boards = asked.real_boards.value_or(header.real_boards);
  if (header.real_boards != event.header.real_boards) {
    if (header.finished) refuse_if(check_unfinished(event));
    if (header.real_boards) check_may_use_real_boards(event);
  }
  header.pinned = asked.pinned.value_or(header.pinned);
  return header;
}

// Each term has its own line in the audit list, from which a rescue can set it again.
void add_change(const EventHeader& before, const EventChange& change, AuditEntry entry,
                std::vector<Write>& writes) {
  const EventHeader& after = *change.header;
  const auto note = [&](std::string action, std::optional<std::string> detail = {}) {
    entry.event = change.event;
    entry.action = std::move(action);
    entry.detail = std::move(detail);
    writes.emplace_back(entry);
  };
  writes.emplace_back(change);
  if (after.name != before.name) note("event_rename", after.name);
  if (after.rounds != before.rounds || after.finished != before.finished)
    note("event_rounds", std::to_string(*after.rounds));
  if (after.real_boards != before.real_boards)
    note(after.real_boards ? "event_real_boards" : "event_screens");
  if (after.pinned != before.pinned) note(after.pinned ? "event_pin" : "event_unpin");
}

Task<> add_unpinning(LiveEvents& events, const Asker& asker, const Errand& errand,
                     std::vector<Write>& writes) {
  const EventListQuery query{.most = LiveEvents::finished_kept, .only_pinned = true};
  const FoundEventBriefs pinned = co_await asker.load("the pinned event", query);
  for (const EventBrief& brief : pinned.events) {
    // Followers hear of the changes to events in memory.
    const EventPointer other = co_await events.find(asker, brief.header.id);
    EventChange change{other->id(), other->record.header};
    change.header->pinned = false;
    add_change(other->record.header, change, errand.entry, writes);
  }
}

}  // namespace

Answer<admin::ChangeEvent> EventEdits::serve(const Asker& asker,
                                             const admin::ChangeEvent& asked) const {
  const EventPointer event = co_await events.find(asker, asked.event);
  const Errand errand = co_await runner.begin_errand(asker, *event);
  const EventRecord& record = event->record;
  const EventHeader before = record.header;
  const EventHeader after = changed_header(record, asked);
  if (after == before) co_return done_to_event(errand);

  EventChange change{event->id(), after};
  if (after.finished != before.finished) {
    const std::set<EntrantId> barred = co_await barred_entrants(asker, record);
    add_revival(events, record, barred, change);
  }
  std::vector<Write> writes;
  if (after.pinned && !before.pinned) co_await add_unpinning(events, asker, errand, writes);
  add_change(before, change, errand.entry, writes);
  if (after.real_boards) event->released.clear();
  const ReviseGame rename = [&](const Match& match) -> std::optional<GameRecord> {
    if (after.name == before.name) return std::nullopt;
    if (match.pause() == PauseKind::storage) refuse(storage_unavailable());
    GameRecord game = match.revision(context.now);
    game.event = after.name;
    return game;
  };
  co_await revise_games_in_play(edits, record.pairings, rename, writes);
  co_await succeeds(EventRunner::catch_up(errand, *event));
  co_return done_to_event(errand);
}

Answer<admin::DeleteEvent> EventEdits::serve(const Asker& asker,
                                             const admin::DeleteEvent& asked) const {
  const EventPointer event = co_await events.find(asker, asked.event);
  Errand errand = co_await runner.begin_errand(asker, *event);
  for (const PairingRecord& game : event->record.pairings) {
    const std::optional<Score> score = scoring::shown_pairing(event->record, game).score;
    if (!game.blue || score.value_or(Score{}) == Score{}) continue;
    refuse(refusal(cause::has_results, fmt::format("board {} of round {} has a result",
                                                   game.place.board, game.place.round)));
  }
  refuse_if(check_none_in_play(event->record.pairings));
  errand.entry.detail = event->record.header.name;
  const EventChange deletion{.event = event->id(), .deletes_event = true};
  co_await errand.save(deletion, errand.entry);
  co_return done_to_event(errand);
}

}  // namespace battisi::club
