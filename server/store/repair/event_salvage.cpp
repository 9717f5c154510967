#include "server/store/repair/event_salvage.hpp"

#include <fmt/core.h>

#include "server/store/tables/row_walk.hpp"

namespace battisi::store {
namespace {

struct KeptTable {
  std::string_view name;
  std::string_view index;  // Which also has every row's id; or empty.
};

constexpr std::array kept_tables{KeptTable{"ledger", "sqlite_autoindex_ledger_1"},
                                 KeptTable{"events", ""},
                                 KeptTable{"entrants", "sqlite_autoindex_entrants_1"},
                                 KeptTable{"pairings", "sqlite_autoindex_pairings_1"}};

std::optional<std::int64_t> last_row_of(Database& database, const KeptTable& table) {
  const std::string by_index =
      table.index.empty()
          ? "SELECT next_event FROM server"
          : fmt::format("SELECT max(+rowid) FROM {} INDEXED BY {}", table.name, table.index);
  std::optional<std::int64_t> last;
  damage_in([&] {
    last =
        first_readable(database, {fmt::format("SELECT max(rowid) FROM {}", table.name), by_index});
  });
  return last;
}

// A row whose id or key is there already, or that is garbled, is passed over.
RowIds copy_rows(Database& from, std::string_view table, RowIds::Range range, Database& to) {
  std::string columns = "rowid";
  std::string marks = "?";
  std::vector<bool> holds_text;
  for (Rows info = from.query("SELECT name, type FROM pragma_table_info(?) WHERE NOT pk", table);
       info.next();) {
    columns.append(", ").append(info.bytes());
    marks += ", ?";
    holds_text.push_back(info.bytes() == "TEXT");
  }
  const std::string insert =
      fmt::format("INSERT OR IGNORE INTO {} ({}) VALUES ({})", table, columns, marks);
  const auto copy = [&](std::int64_t id, Rows& row) {
    Rows fresh = to.query(insert, id);
    for (const bool is_text : holds_text)
      is_text ? fresh.bind(row.optional_text()) : fresh.bind(row.optional_integer());
    fresh.next();
  };
  RowIds unreadable;
  walk_rows(
      from,
      fmt::format("SELECT {} FROM {} WHERE rowid BETWEEN ?1 AND ?2 ORDER BY rowid", columns, table),
      range, copy, unreadable);
  return unreadable;
}

}  // namespace

void salvage_events(Database& damaged, std::span<Database> backups, Database& fresh,
                    Salvage& report) {
  if (!damaged.has_table("ledger")) return;
  for (const KeptTable& table : kept_tables) {
    const auto last = last_row_of(damaged, table);
    std::vector<RowIds::Range> missing;
    if (last) missing = copy_rows(damaged, table.name, {1, *last}, fresh).ranges();
    if (last && missing.empty()) continue;
    (table.name == "ledger" ? report.may_have_lost_ratings : report.may_have_lost_events) = true;
    for (Database& backup : backups) {
      if (!backup.has_table(table.name)) continue;
      if (!last) missing = {{1, last_row_of(backup, table).value_or(0)}};
      for (const RowIds::Range range : missing) copy_rows(backup, table.name, range, fresh);
    }
  }
  // The server's own row, if it can be read, raises these.
  fresh.run(
      "UPDATE server SET season = coalesce((SELECT max(season) FROM ledger), 1),"
      " next_event = coalesce((SELECT max(id) FROM events), 0) + 1");
}

}  // namespace battisi::store
