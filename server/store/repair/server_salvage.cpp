// The server's own row: who it is, what it counts, and how its door stands.
#include <fmt/core.h>

#include <algorithm>

#include "server/store/repair/row_copy.hpp"
#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/counters.hpp"

namespace battisi::store {
namespace {

// False if `from` does not have its row whole.
bool copy_server_columns(Database& from, const StoredColumns& columns, Database& fresh) {
  if (damage_in_rows(from, table_named("server"))) return false;
  return !damage_in([&] {
    Rows row =
        from.query(fmt::format("SELECT {} FROM server WHERE {}", sql_for_each(columns),
                               sql_for_each(columns, "typeof({0}) IN ('{1}', 'null')", " AND ")));
    if (!row.next()) throw damage("the server's own row is garbled");
    Rows update = fresh.query("UPDATE server SET " + sql_for_each(columns, "{0} = ?"));
    bind_values(update, columns, read_values(row, columns));
    update.next();
  });
}

// A key from a backup may have been voided since, and a PIN replaced.
void catch_up_settings(Salvaging& job, const Baseline& baseline) {
  Database& fresh = job.fresh;
  fresh.run("UPDATE server SET organiser_key = NULL");
  const auto was_done = [&](std::span<const records::AuditEntry> entries, std::string_view action) {
    return std::ranges::count(entries, action, &records::AuditEntry::action) > 0;
  };
  if (was_done(job.audit, "key")) put_loss(fresh, {LossKind::key});
  if (baseline.backup != nullptr && was_done(baseline.since, "pin")) {
    fresh.run("UPDATE server SET pin = printf('%04d', abs(random() % 10000))");
    put_loss(fresh, {LossKind::pin});
  }
  for (const records::AuditEntry& entry : baseline.since) {
    if (entry.action == "door")
      fresh.run("UPDATE server SET door_open = ?", entry.detail == "open");
  }
}

// Terminals keep their tokens by the server's id, so it changes only if none has the new one.
void take_old_identity(Salvaging& job, const Loss& loss) {
  Database* backup = job.baselines_for(loss).front().backup;
  if (backup != nullptr && Counters::of(job.fresh).player == loss.rows.first &&
      copy_server_columns(*backup, {{"id", "text"}}, job.fresh)) {
    put_loss(job.fresh, {.kind = LossKind::pin, .number = loss.number});
  }
}

}  // namespace

void mend_server(Salvaging& job) {
  Database& fresh = job.fresh;
  const auto copy = [&](Database* from) {
    return from != nullptr && copy_server_columns(*from, columns_of(*from, "server"), fresh);
  };
  const bool is_intact = copy(&job.damaged);
  const bool is_from_backup = !is_intact && copy(job.baselines.front().backup);
  if (!is_intact)
    catch_up_settings(job, is_from_backup ? job.baselines.front() : job.baselines.back());

  fresh.run(
      "UPDATE server SET season = max(season, ifnull((SELECT max(season) FROM ledger), 1),"
      " ifnull((SELECT max(CAST(detail AS INTEGER)) FROM audit WHERE action = 'season'), 1)),"
      " next_event = max(next_event, ifnull((SELECT max(id) FROM events), 0) + 1)");
  const auto next_after = [&](std::string_view sql) { return fresh.integer(sql).value_or(-1) + 1; };
  Counters used{
      next_after("SELECT max(serial) FROM games WHERE origin IS NULL AND serial < 1 << 29"),
      next_after("SELECT max(serial) FROM games WHERE origin NOT NULL AND serial < 1 << 30"),
      next_after("SELECT max(id) FROM players"),
      fresh
          .integer("SELECT max(last_row) FROM losses WHERE kind = 'game' AND last_row < ?",
                   highest_believed_id)
          .value_or(0)};
  damage_in([&] { used.entry = std::max(used.entry, last_entry(job.damaged)); });
  if (is_intact || is_from_backup) {  // Some counters are outside the row.
    Database& source = is_intact ? job.damaged : *job.baselines.front().backup;
    damage_in([&] { Counters::of(source).raise_in(fresh); });
  }
  used.raise_in(fresh);
  if (!is_intact) Counters::of(fresh).skipped_ahead().raise_in(fresh);

  for (const Loss& loss : losses_of(fresh, LossKind::identity)) take_old_identity(job, loss);
  if (!is_intact && !is_from_backup) {
    const std::int64_t next_player = Counters::of(fresh).player;
    put_loss(fresh, {LossKind::identity, {next_player, next_player}});
  }
}

}  // namespace battisi::store
