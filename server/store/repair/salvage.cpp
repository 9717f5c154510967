#include "server/store/repair/salvage.hpp"

#include <algorithm>
#include <map>

#include "battisi/engine/text.hpp"
#include "server/store/repair/row_copy.hpp"
#include "server/store/repair/salvaging.hpp"
#include "server/store/schema.hpp"
#include "server/store/tables/counters.hpp"

namespace battisi::store {
namespace {

constexpr std::size_t most_backups = 100;

// By the server's id, or else by a token or a game that both have: the id may be lost, or new.
bool is_copy_of(Database& damaged, Database& backup) {
  std::string id;
  if (!damage_in([&] { id = server_id_of(damaged); }) && id == server_id_of(backup)) return true;
  Rows players = backup.query("SELECT token FROM players ORDER BY id DESC LIMIT 1000");
  while (players.next()) {
    Rows same = damaged.query("SELECT 1 FROM players WHERE token = ?", players.optional_text());
    if (same.next_unless_damaged().value_or(false)) return true;
  }
  Rows games = backup.query("SELECT id, entry FROM games ORDER BY entry DESC LIMIT 1000");
  while (games.next()) {
    const std::string game{games.bytes()};
    Rows same =
        damaged.query("SELECT 1 FROM games WHERE id = ? AND +entry = ?", game, games.integer());
    if (same.next_unless_damaged().value_or(false)) return true;
  }
  return false;
}

void open_backups(Salvaging& job, const std::vector<Backup>& backups) {
  for (const Backup& each : backups) {
    if (job.backups.size() == most_backups) return;
    try {
      Database backup = Database::at_rest(each.file);
      if (checked_version(backup) == 0 || !is_copy_of(job.damaged, backup)) continue;
      backup.script("PRAGMA cache_size = -256");
      job.backups.push_back(std::move(backup));
      if (!job.report.backup) job.report.backup = each.file;
    } catch (const StoreError&) {  // NOLINT(bugprone-empty-catch): the next may do.
    }
  }
}

// The rows are copied at their own version, so that the migrations do to them all that they would.
std::map<std::string_view, RowIds> copy_and_migrate(Salvaging& job) {
  // Nobody uses a draft that was not finished, so it needs no way back.
  job.fresh.script(
      "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -16000;"
      "PRAGMA secure_delete = ON");
  migrate(job.fresh, migrations().first(static_cast<std::size_t>(checked_version(job.damaged))));
  std::map<std::string_view, RowIds> unreadable;
  Transaction transaction{job.fresh, Access::write};
  for (const Table& table : tables()) {
    if (!table.is_copied) continue;
    unreadable[table.name] =
        copy_table(job.damaged, table.name, job.fresh, [&] { job.on_progress(0); });
  }
  transaction.commit();
  migrate(job.fresh);
  return unreadable;
}

// Each gets its place in an event and its players, wherever those are known, and is listed once.
void complete_losses(Database& fresh) {
  fresh.script(R"(
    UPDATE losses SET game = detail WHERE kind IN ('rating', 'doubt') AND length(detail) = 6;
    UPDATE losses SET (event, round, board, place) = (it.event, it.round, it.board, it.number),
        red = coalesce(losses.red, it.red), blue = coalesce(losses.blue, it.blue)
      FROM pairings AS it WHERE losses.event IS NULL AND it.game = losses.game;
    UPDATE losses SET (event, round, board, place, red, blue) =
        (it.event, it.round, it.board, it.number, it.red, it.blue)
      FROM pairings AS it WHERE losses.event IS NULL
        AND it.event = CAST(substr(detail, 2) AS INTEGER)
        AND detail = printf('e%d/%d/%d/%d', it.event, it.round, it.board, it.number);
    UPDATE losses SET red = 'p' || red_player, blue = 'p' || blue_player
      FROM games WHERE games.id = game AND coalesce(red, blue) IS NULL;
    UPDATE losses SET red = it.red, blue = it.blue FROM losses AS it
      WHERE it.kind = 'game' AND it.game = losses.game AND coalesce(losses.red, losses.blue) IS NULL;
    DELETE FROM losses WHERE number NOT IN (SELECT min(number) FROM losses
      GROUP BY kind, first_row, event, round, board, place, red, blue, game);
  )");
}

void report_on(Database& fresh, Salvage& report) {
  report.games = fresh.integer("SELECT count(*) FROM games WHERE NOT practice").value();
  report.names_lost =
      fresh.integer("SELECT count(*) FROM players WHERE name = ?", records::unknown_name).value();
  const auto count = static_cast<std::size_t>(count_losses(fresh));
  report.losses = sentences_on_losses(fresh, count);
  for (const Loss& loss : losses_after(fresh, 0, count)) {
    report.kinds_lost.insert(loss.kind);
    if (loss.kind == LossKind::game) report.casualties.push_back({loss.game.value_or("")});
  }
}

}  // namespace

std::vector<Baseline> Salvaging::baselines_for(const Loss& loss) const {
  std::vector<Baseline> earlier = baselines;
  std::erase_if(earlier, [&](const Baseline& each) {
    bool is_later = false;
    return each.backup != nullptr &&
           (damage_in([&] { is_later = has_loss(*each.backup, loss); }) || is_later);
  });
  return earlier;
}

std::vector<std::int64_t> integers_in(Rows rows) {
  std::vector<std::int64_t> integers;
  while (rows.next_unless_damaged().value_or(false)) integers.push_back(rows.integer());
  return integers;
}

std::int64_t Salvage::count(Fate fate) const {
  return std::ranges::count(casualties, fate, &Casualty::fate);
}

Salvage salvage(Database& damaged, const std::vector<Backup>& backups, Draft& draft,
                const OnProgress& on_progress,
                const std::optional<std::filesystem::path>& missing_folder) {
  Salvage report;
  Database fresh{draft.path(), Access::write};
  double furthest = 0;
  Salvaging job{damaged, fresh, report, [&](double done) {
                  draft.sync_if_grown();
                  furthest = std::max(furthest, done);
                  on_progress(furthest > 0 ? std::optional{furthest} : std::nullopt);
                }};
  open_backups(job, backups);
  std::map<std::string_view, RowIds> unreadable = copy_and_migrate(job);

  Transaction transaction{fresh, Access::write};
  for (const Table& table : tables()) {
    if (table.is_copied) sift(job, table, std::move(unreadable[table.name]));
    if (table.mend != nullptr) table.mend(job);
  }
  complete_losses(fresh);
  fresh.run("DELETE FROM losses WHERE kind = ?", LossKind::folder);
  if (missing_folder && count_losses(fresh) > 0)
    put_loss(fresh, {.kind = LossKind::folder, .detail = printable(missing_folder->string())});
  report_on(fresh, report);
  transaction.commit();
  return report;
}

}  // namespace battisi::store
