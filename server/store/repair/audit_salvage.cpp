// The audit list, from which the other tables learn what has happened since a backup.
#include <algorithm>

#include "server/store/repair/row_copy.hpp"
#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/audit.hpp"

namespace battisi::store {
namespace {

using records::AuditEntry;

// Of a list whose end is lost, so many numbers are left free for what a backup may hold.
constexpr std::int64_t numbers_kept_free = 1000;

std::int64_t last_audit_number(Database& database) {
  std::int64_t last = 0;
  damage_in([&] {
    if (database.has_table("audit"))
      last = database.integer("SELECT max(number) FROM audit").value_or(0);
  });
  return last;
}

// A restore skips the numbers of what it undid. Its detail is the last number before them.
std::optional<std::int64_t> last_kept_by_restore(Database& fresh, std::int64_t number) {
  return fresh.integer(
      "SELECT CAST(detail AS INTEGER) FROM audit WHERE number = ? AND action = 'restore'"
      " AND detail NOT NULL",
      number);
}

// Whether it holds something that a restore has undone.
bool is_undone(Database& fresh, Database& backup) {
  const std::int64_t last = last_audit_number(backup);
  const auto next = fresh.integer("SELECT min(number) FROM audit WHERE number > ?", last);
  return next && last > last_kept_by_restore(fresh, *next).value_or(last);
}

// Every number that no restore has skipped is a loss.
std::vector<RowIds::Range> gaps_in_audit(Database& fresh, std::int64_t first) {
  std::vector<RowIds::Range> gaps;
  for (const std::int64_t number :
       integers_in(fresh.query("SELECT number FROM audit WHERE number >= ? ORDER BY 1", first))) {
    if (number > first) {
      const auto last = std::min(number - 1, last_kept_by_restore(fresh, number).value_or(number));
      if (last >= first) gaps.push_back({first, last});
    }
    first = number + 1;
  }
  return gaps;
}

void fill_audit(Salvaging& job, RowIds::Range numbers) {
  for (Database& backup : job.backups) {
    if (is_undone(job.fresh, backup)) continue;
    const std::int64_t last = std::min(numbers.last, last_audit_number(backup));
    copy_rows(backup, "audit", {numbers.first, last}, job.fresh);
  }
}

Baseline baseline_of(Salvaging& job, Database* backup) {
  const std::int64_t last = backup != nullptr ? last_audit_number(*backup) : 0;
  const auto first = std::ranges::upper_bound(job.audit, last, {}, &AuditEntry::number);
  const std::span<const AuditEntry> since{first, job.audit.end()};
  return {backup, since, gaps_in_audit(job.fresh, last + 1).empty()};
}

}  // namespace

void mend_audit(Salvaging& job) {
  Database& fresh = job.fresh;
  std::int64_t first = fresh.integer("SELECT min(number) FROM audit").value_or(1);
  std::int64_t lost_up_to = 0;
  for (const Loss& loss : losses_of(fresh, LossKind::log)) {
    first = std::min(first, loss.rows.first);
    lost_up_to = std::max(lost_up_to, loss.rows.last);
    remove_loss(fresh, loss);
  }
  if (lost_up_to > last_audit_number(fresh))
    fill_audit(job, {last_audit_number(fresh) + 1, lost_up_to});
  if (const std::int64_t last = last_audit_number(fresh); lost_up_to > last) {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    fresh.run("INSERT INTO audit (number, time, action) VALUES (?, ?, 'rescue')",
              std::min(lost_up_to, last + numbers_kept_free) + 1,
              std::chrono::floor<records::Millis>(now));
  }
  const std::int64_t last = last_audit_number(fresh);
  first = std::max(first, last - records::max_audit_entries + 1);
  for (const RowIds::Range gap : gaps_in_audit(fresh, first)) fill_audit(job, gap);
  for (const RowIds::Range gap : gaps_in_audit(fresh, first)) put_loss(fresh, {LossKind::log, gap});

  job.audit = read_audit(fresh, {.most = records::max_audit_entries}).entries;
  std::ranges::reverse(job.audit);
  for (Database& backup : job.backups) {
    if (!is_undone(fresh, backup)) job.baselines.push_back(baseline_of(job, &backup));
  }
  job.baselines.push_back(baseline_of(job, nullptr));
}

std::optional<records::Ending> result_in(const AuditEntry& entry) {
  if (entry.action != "result" && entry.action != "event_result") return std::nullopt;
  const std::string detail = entry.detail.value_or("");
  const auto verdict = from_name<protocol::Verdict>(detail.substr(detail.rfind(' ') + 1));
  return verdict ? std::optional{records::Ending{*verdict}} : std::nullopt;
}

}  // namespace battisi::store
