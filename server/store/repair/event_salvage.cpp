// Events and entrants that their indexes could not give back whole.
#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/records/calendar.hpp"
#include "server/scoring/progress.hpp"
#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/game_rows.hpp"

namespace battisi::store {
namespace {

using records::AuditEntry;
using records::EntrantId;
using records::EventHeader;
using records::EventId;
using records::Membership;

EntrantId entrant_in(const AuditEntry& entry) {
  return entry.player ? records::player_id_text(entry.player->id) : entry.detail.value_or("");
}

bool may_revive(const AuditEntry& entry) {
  return entry.action == "event_reopen" || entry.action == "event_rounds";
}

// Then the backup has its entrants as they still are.
bool stayed_finished(const std::optional<records::EventRecord>& old, const Baseline& baseline) {
  return old && old->header.finished &&
         std::ranges::none_of(baseline.since, [&](const auto& entry) {
           return entry.event == old->header.id && may_revive(entry);
         });
}

// Events

// From its games, and from the shape of its pairings.
EventHeader guess_header(Salvaging& job, EventId id) {
  Database& fresh = job.fresh;
  constexpr std::chrono::minutes any_time{10};
  const auto count = [&](std::string_view sql) {
    return static_cast<int>(fresh.integer(sql, number_of(id)).value_or(0));
  };
  EventHeader header{.id = id,
                     .name = std::string{records::unknown_name},
                     .date = records::date_text({}),
                     .clock = {any_time, {}}};
  header.caps_unplayed_wins =
      job.damaged
          .integer("SELECT 1 FROM pragma_table_info('events') WHERE name = 'caps_unplayed_wins'")
          .has_value();
  if (const int entry = count("SELECT min(entry) FROM games WHERE event_id = ?")) {
    const records::GameRecord game = find_game(fresh, entry).value();
    header.name = game.event.value_or(header.name);
    header.date = records::date_text(game.created.since_1970);
    header.rules = game.rules;
    header.clock = game.clock.value_or(header.clock);
    header.no_show = game.no_show.value_or(header.no_show);
    header.turn_limit = game.turn_limit;
  }
  header.rated = count(
                     "SELECT EXISTS (SELECT 1 FROM games WHERE event_id = ?1 AND rated)"
                     " OR EXISTS (SELECT 1 FROM ledger WHERE subject LIKE 'e' || ?1 || '/%')") != 0;
  header.games = std::clamp(count("SELECT min(games) FROM (SELECT count(*) AS games FROM pairings"
                                  " WHERE event = ? AND blue NOT NULL GROUP BY round, board)"),
                            1, protocol::max_games_of_pairing);
  const int rounds = count("SELECT max(round) FROM pairings WHERE event = ?");
  const int entrants = count("SELECT count(*) FROM entrants WHERE event = ?");
  const int first_boards = count("SELECT max(board) FROM pairings WHERE event = ? AND round = 1");
  const int next_boards = count("SELECT max(board) FROM pairings WHERE event = ? AND round = 2");
  if (next_boards > 0 && 2 * next_boards == first_boards) {
    header.format = records::EventFormat::knockout;
  } else if (rounds > 0 && rounds >= entrants - 1) {
    header.format = records::EventFormat::round_robin;
  }
  return header;
}

void replay(const AuditEntry& entry, EventHeader& header, bool has_begun) {
  const std::string& action = entry.action;
  if (action == "event_create") {
    header.name = entry.detail.value_or(header.name);
    header.date = records::date_text(entry.time);
  }
  if (action == "event_pause" || action == "event_resume" || action == "event_end")
    header.paused = action == "event_pause";
  if (action == "event_end" || may_revive(entry)) header.finished = action == "event_end";
  if (action == "event_rename") header.name = entry.detail.value_or(header.name);
  if (action == "event_rounds") {
    if (const auto rounds = parse_integer(entry.detail.value_or(""), 1, protocol::max_swiss_rounds))
      header.rounds = static_cast<int>(*rounds);
    header.format = records::EventFormat::swiss;
  }
  if (action == "event_real_boards" || action == "event_screens")
    header.real_boards = action == "event_real_boards";
  if (action == "event_pin" || action == "event_unpin") header.pinned = action == "event_pin";
  if (action == "event_enter") std::erase(header.taken_out, entrant_in(entry));
  if (action == "event_leave" && !has_begun) header.taken_out.push_back(entrant_in(entry));
}

// One that has run its course is finished anew when the daemon starts.
void mend_event(Salvaging& job, const Loss& loss) {
  const EventId id = *loss.event;
  if (was_deleted(job, id)) return remove_loss(job.fresh, loss);
  const auto count = [&](std::string_view sql) {
    return static_cast<int>(job.fresh.integer(sql, number_of(id)).value_or(0));
  };
  Baseline baseline = job.baselines_for(loss).front();
  const auto old = event_in(baseline, id);
  if (!old && count("SELECT 1 FROM events WHERE id = ?") != 0) return;
  if (!old) baseline = job.baselines.back();
  EventHeader header = old ? old->header : guess_header(job, id);
  const int rounds = count("SELECT max(round) FROM pairings WHERE event = ?");
  for (const AuditEntry& entry : baseline.since) {
    if (entry.event == id) replay(entry, header, rounds > 0);
  }
  if (header.format == records::EventFormat::swiss && !header.rounds && rounds > 0) {
    const int seeded = count("SELECT count(*) FROM entrants WHERE event = ? AND entered_in = 0");
    header.rounds = std::max(rounds, scoring::planned_rounds(header, std::max(seeded, 2)));
  }
  change_event(job.fresh, {id, header});
  apply_remnant(job.fresh, "events", number_of(id));
  if (old && (baseline.is_complete || stayed_finished(old, baseline))) remove_loss(job.fresh, loss);
}

void find_unlisted_events(Salvaging& job, const Loss& loss) {
  const auto [first, last] = loss.rows;
  std::set<std::int64_t> ids;
  const auto add = [&](Database& database, std::string_view sql) {
    for (const std::int64_t id : integers_in(database.query(sql, first, last))) ids.insert(id);
  };
  add(job.fresh,
      "SELECT event FROM (SELECT event FROM entrants UNION SELECT event FROM pairings"
      " UNION SELECT event FROM audit) WHERE event BETWEEN ? AND ?");
  const Baseline baseline = job.baselines_for(loss).front();
  if (baseline.backup != nullptr && baseline.backup->has_table("events"))
    add(*baseline.backup, "SELECT id FROM events WHERE id BETWEEN ? AND ?");
  for (const std::int64_t id : ids) {
    if (!job.fresh.integer("SELECT 1 FROM events WHERE id = ?", id))
      put_loss(job.fresh, {LossKind::event, {id, id}, EventId{id}});
  }
  if (baseline.is_complete) remove_loss(job.fresh, loss);  // The audit list has every event.
}

// Entrants

bool is_entrant(Database& fresh, EventId event, const EntrantId& id) {
  return fresh.integer("SELECT 1 FROM entrants WHERE event = ? AND id = ?", number_of(event), id)
      .has_value();
}

// `row` is its place in the order of entering, or 0.
bool add_entrant(Database& fresh, EventId event, const EntrantId& id, std::int64_t row) {
  if (!records::level_of(id) && !records::parse_player_id(id)) return false;
  return fresh.run(
             "INSERT OR IGNORE INTO entrants (rowid, event, id, player, seed, membership,"
             " entered_in) SELECT nullif(?4, 0), id, ?2, ?3, iif(EXISTS (SELECT 1 FROM pairings"
             " WHERE event = ?1), (SELECT ifnull(max(seed), 0) + 1 FROM entrants WHERE event = ?1),"
             " 0), 'present', 0 FROM events WHERE id = ?1",
             number_of(event), id, records::parse_player_id(id), row) > 0;
}

void mend_entrant(Salvaging& job, const Loss& loss) {
  Database& fresh = job.fresh;
  const EventId event = *loss.event;
  const EntrantId id = present_entrant(fresh, *loss.red);
  const bool is_new =
      !is_entrant(fresh, event, id) &&
      fresh.integer("SELECT 1 FROM lost_entrants WHERE rowid = ?", loss.rows.first) &&
      add_entrant(fresh, event, id, loss.rows.first);
  const Baseline baseline = job.baselines_for(loss).front();
  const auto old = event_in(baseline, event);
  const bool is_open = !stayed_finished(old, baseline);
  const records::EntrantRecord* known = old ? old->find_entrant(*loss.red) : nullptr;
  if (known != nullptr && known->seed > 0) {
    fresh.run(
        "UPDATE entrants SET seed = ?, nodes = ?, entered_in = max(entered_in, ?), membership ="
        " iif(membership = 'present', ?, membership) WHERE event = ? AND id = ?",
        known->seed, known->nodes, known->entered_in, known->membership, number_of(event), id);
    if (!is_open) remove_loss(fresh, loss);
  }
  for (const AuditEntry& entry : baseline.since) {
    if (!is_open || entry.event != event || present_entrant(fresh, entrant_in(entry)) != id ||
        (entry.action != "event_enter" && entry.action != "event_leave"))
      continue;
    fresh.run("UPDATE entrants SET membership = ? WHERE event = ? AND id = ?",
              entry.action == "event_leave" ? Membership::removed : Membership::present,
              number_of(event), id);
  }
  if (is_new && is_open) {
    fresh.run(
        "UPDATE entrants SET membership = 'removed' WHERE event = ? AND id = ?"
        " AND (SELECT banned FROM players WHERE players.id = player)",
        number_of(event), id);
  }
}

void find_unlisted_entrants(Salvaging& job, const Loss& loss) {
  const auto add_all = [&](Rows rows) {
    std::vector<std::pair<EventId, EntrantId>> found;
    while (rows.next_unless_damaged().value_or(false)) {
      const EventId event{rows.integer()};
      found.emplace_back(event, rows.bytes());
    }
    for (const auto& [event, id] : found)
      add_missing_entrant(job.fresh, event, present_entrant(job.fresh, id));
  };
  const Baseline baseline = job.baselines_for(loss).front();
  if (baseline.backup != nullptr && baseline.backup->has_table("entrants")) {
    add_all(baseline.backup->query(
        "SELECT event, id FROM entrants WHERE rowid BETWEEN ? AND ? ORDER BY rowid",
        loss.rows.first, loss.rows.last));
  }
  add_all(
      job.fresh.query("SELECT event, red FROM pairings UNION SELECT event, blue FROM pairings"));
}

}  // namespace

std::optional<records::EventRecord> event_in(const Baseline& baseline, EventId id) {
  std::optional<records::EventRecord> event;
  if (baseline.backup != nullptr) damage_in([&] { event = find_event(*baseline.backup, id); });
  return event;
}

bool was_deleted(const Salvaging& job, EventId event) {
  return std::ranges::any_of(job.audit, [&](const AuditEntry& entry) {
    return entry.event == event && entry.action == "event_delete";
  });
}

void add_missing_entrant(Database& fresh, EventId event, const EntrantId& id) {
  if (add_entrant(fresh, event, id, 0))
    put_loss(fresh, {.kind = LossKind::entrant, .event = event, .red = id});
}

void mend_events(Salvaging& job) {
  for (const Loss& loss : losses_of(job.fresh, LossKind::event)) {
    if (!loss.event) find_unlisted_events(job, loss);
  }
  for (const Loss& loss : losses_of(job.fresh, LossKind::event)) {
    if (loss.event) mend_event(job, loss);
  }
}

void mend_entrants(Salvaging& job) {
  const auto is_named = [](const Loss& loss) { return loss.event && loss.red; };
  const std::vector<Loss> listed = losses_of(job.fresh, LossKind::entrant);
  for (const Loss& loss : listed) {
    if (is_named(loss)) mend_entrant(job, loss);
  }
  for (const Loss& loss : listed) {
    if (!is_named(loss)) find_unlisted_entrants(job, loss);
  }
  for (const Loss& loss : losses_of(job.fresh, LossKind::entrant)) {
    if (is_named(loss) && std::ranges::count(listed, loss.number, &Loss::number) == 0)
      mend_entrant(job, loss);
  }
}

}  // namespace battisi::store
