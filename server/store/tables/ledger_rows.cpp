#include "server/store/tables/ledger_rows.hpp"

#include <algorithm>

namespace battisi::store {
namespace {

records::Successors read_successors(Database& database) {
  records::Successors successors;
  Rows rows = database.query("SELECT id, merged_into FROM players WHERE merged_into IS NOT NULL");
  while (rows.next()) successors.insert({rows.integer(), rows.integer()});
  return successors;
}

}  // namespace

void put_in_ledger(Database& database, const records::RatedResult& result) {
  const auto& [number, subject, players, red_score, season] = result.entry;
  if (result.kind == records::RatedResult::Kind::withdrawal) {
    database.run("DELETE FROM ledger WHERE subject = ?", subject);
    return;
  }
  std::optional<std::int64_t> halves;
  if (red_score) halves = red_score->halves;
  if (database.run("UPDATE ledger SET red_halves = ? WHERE subject = ?", halves, subject) > 0 ||
      result.kind == records::RatedResult::Kind::correction_if_present)
    return;
  database.run("INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?)", number, subject, players.red,
               players.blue, halves, season);
  database.run("UPDATE players SET kept = 1 WHERE id IN (?, ?) AND NOT kept", players.red,
               players.blue);
}

records::FoundLedger read_ledger(Database& database, const records::LedgerQuery& query) {
  records::FoundLedger found;
  if (!database.has_table("ledger")) return found;
  if (query.after == 0) found.successors = read_successors(database);
  Rows rows = database.query(
      "SELECT number, subject, red, blue, season, red_halves FROM ledger WHERE number > ?"
      " ORDER BY number",
      query.after);
  while (found.entries.size() < query.most && rows.next()) {
    auto& entry = found.entries.emplace_back(
        records::LedgerEntry{.number = rows.integer(),
                             .subject = std::string{rows.bytes()},
                             .players = {rows.integer(), rows.integer()},
                             .season = static_cast<int>(rows.integer())});
    if (const auto halves = rows.optional_integer())
      entry.red_score = {static_cast<int>(std::clamp<std::int64_t>(*halves, 0, 2))};
  }
  return found;
}

int present_season(Database& database) {
  if (!database.has_table("ledger")) return 1;
  return static_cast<int>(database.integer("SELECT season FROM server").value_or(1));
}

}  // namespace battisi::store
