// A salvage under way, and the steps that mend each table.
#pragma once

#include <set>
#include <span>

#include "server/store/repair/salvage.hpp"
#include "server/store/repair/tables.hpp"

namespace battisi::store {

// A backup, or none, with all that organisers have done since.
struct Baseline {
  Database* backup = nullptr;
  std::span<const records::AuditEntry> since;  // Oldest first.
  bool is_complete = false;                    // None of that is missing.
};

struct Salvaging {
  Database& damaged;
  Database& fresh;
  Salvage& report;
  std::function<void(double)> on_progress;  // From 0 to 1.
  std::vector<Database> backups;            // Newest first.
  // Set by mend_audit.
  std::vector<records::AuditEntry> audit;
  std::vector<Baseline> baselines;  // One for each backup, and then the one without.
  // Of the table in hand: the columns whose index could be read to its end. What the indexes had
  // of its lost rows is in the temporary table lost_NAME.
  std::set<std::string> known_columns;

  // Without the backups that were made after this loss, and so have it too.
  std::vector<Baseline> baselines_for(const Loss& loss) const;
};

// Settles what the table's indexes dispute, takes out its garbled rows, and records each row that
// is missing as a Loss. `unreadable` is what copy_table gave.
void sift(Salvaging& job, const Table& table, RowIds unreadable);
// Puts what the indexes had of a lost row into the row that stands for it, but no garbled value.
void apply_remnant(Database& fresh, std::string_view table, std::int64_t id);

void mend_deleted_games(Salvaging& job);
void mend_audit(Salvaging& job);
void mend_players(Salvaging& job);
void mend_games_in_play(Salvaging& job);
void mend_games(Salvaging& job);
void mend_events(Salvaging& job);
void mend_entrants(Salvaging& job);
void mend_pairings(Salvaging& job);
void mend_ledger(Salvaging& job);
void mend_server(Salvaging& job);

// The first column of each row, as far as they can be read.
std::vector<std::int64_t> integers_in(Rows rows);
// As whom they are known now, after any merge.
records::EntrantId present_entrant(Database& fresh, const records::EntrantId& id);
// The result that an entry of the audit list gives to a game or a board, if it gives one.
std::optional<records::Ending> result_in(const records::AuditEntry& entry);
// As the backup has it, if there is one and it can be read.
std::optional<records::EventRecord> event_in(const Baseline& baseline, records::EventId id);
// By an organiser, so that it is no loss.
bool was_deleted(const Salvaging& job, records::EventId event);
// Adds someone whom a pairing seats and the event lacks, with a Loss.
void add_missing_entrant(Database& fresh, records::EventId event, const records::EntrantId& id);

}  // namespace battisi::store
