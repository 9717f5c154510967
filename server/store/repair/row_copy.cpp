#include "server/store/repair/row_copy.hpp"

#include <fmt/core.h>

namespace battisi::store {
namespace {

// Of a table whose last page is lost, this many ids past the last that was read are tried.
constexpr std::int64_t ids_past_a_lost_end = 65536;

class RowCopier {
 public:
  RowCopier(Database& from, std::string_view table, Database& to)
      : from_(from), table_(table), to_(to) {}

  RowIds copy(RowIds::Range range) && {
    walk_rows(
        from_, select_ + " WHERE rowid BETWEEN ?1 AND ?2 ORDER BY rowid", range,
        [this](std::int64_t id, Rows& row) { insert(id, row); }, unreadable_);
    return std::move(unreadable_);
  }

  RowIds copy_all(const std::function<void()>& tick) && {
    if (scan(tick)) return std::move(unreadable_);
    return std::move(*this).copy({last_ + 1, last_id()});
  }

 private:
  // A search by id goes astray at a garbled one, so this reads the rows as they lie. False if it
  // meets a damaged page.
  bool scan(const std::function<void()>& tick) {
    Rows ahead = from_.query(fmt::format("SELECT rowid FROM {} NOT INDEXED", table_));
    bool has_next = ahead.next_unless_damaged().value_or(false);
    Rows rows = from_.query(select_);
    while (const auto has_row = rows.next_unless_damaged()) {
      if (!*has_row) return true;
      has_next = has_next && ahead.next_unless_damaged().value_or(false);
      const std::int64_t next = has_next ? ahead.integer() : highest_believed_id;
      std::int64_t id = rows.integer();
      const bool is_out_of_order = id <= last_ || (id > last_ + 1 && next > last_ && next <= id);
      if (is_out_of_order && next != last_ + 2) {
        unreadable_.add(last_ + 1);
        continue;
      }
      if (is_out_of_order) id = last_ + 1;  // The only one that is free there.
      insert(id, rows);
      last_ = id;
      if (++count_ % ids_per_step == 0) tick();
    }
    return false;
  }

  std::int64_t last_id() {
    std::vector<std::string> queries{fmt::format("SELECT max(rowid) FROM {}", table_)};
    for (const StoredIndex& index : indexes_of(from_, table_)) {
      if (index.filter.empty())
        queries.push_back(
            fmt::format("SELECT max(+rowid) FROM {} INDEXED BY {}", table_, index.name));
    }
    if (table_ == "games")
      queries.emplace_back("SELECT seq FROM sqlite_sequence WHERE name = 'games'");
    for (const std::string& sql : queries) {
      std::int64_t last = 0;
      if (!damage_in([&] { last = first_readable(from_, {sql}); }) && last >= last_) return last;
    }
    return last_ + ids_past_a_lost_end;
  }

  void insert(std::int64_t id, Rows& row) {
    const bool has_its_types = row.integer() != 0;
    if (has_its_types) {
      Rows fresh = to_.query(insert_, id);
      bind_values(fresh, columns_, read_values(row, columns_));
      fresh.next();
    }
    if (!has_its_types || to_.changes() == 0) unreadable_.add(id);
  }

  Database& from_;
  std::string_view table_;
  Database& to_;
  const StoredColumns columns_ = columns_of(from_, table_);
  const std::string select_ =
      fmt::format("SELECT rowid, {}, {} FROM {} NOT INDEXED",
                  sql_for_each(columns_, "typeof({0}) IN ('{1}', 'null')", " AND "),
                  sql_for_each(columns_), table_);
  const std::string insert_ =
      fmt::format("INSERT OR IGNORE INTO {} (rowid, {}) VALUES (?, {})", table_,
                  sql_for_each(columns_), sql_for_each(columns_, "?"));
  RowIds unreadable_;
  std::int64_t last_ = 0;
  std::int64_t count_ = 0;
};

}  // namespace

StoredColumns columns_of(Database& database, std::string_view table) {
  StoredColumns columns;
  Rows rows = database.query(
      "SELECT name, lower(type) FROM pragma_table_info(?1) WHERE NOT pk"
      " OR EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')",
      table);
  while (rows.next()) columns.push_back({std::string{rows.bytes()}, std::string{rows.bytes()}});
  return columns;
}

std::vector<StoredIndex> indexes_of(Database& database, std::string_view table) {
  const StoredColumns columns = columns_of(database, table);
  std::vector<StoredIndex> indexes;
  Rows rows = database.query(
      "SELECT name, iif(instr(sql, 'WHERE'), substr(sql, instr(sql, 'WHERE')), '')"
      " FROM sqlite_schema WHERE type = 'index' AND tbl_name = ?",
      table);
  while (rows.next()) {
    StoredIndex index{std::string{rows.bytes()}, std::string{rows.bytes()}};
    for (const StoredColumn& column : columns) {
      if (database.integer("SELECT 1 FROM pragma_index_info(?) WHERE name = ?", index.name,
                           column.name))
        index.columns.push_back(column);
    }
    if (!index.columns.empty()) indexes.push_back(std::move(index));
  }
  return indexes;
}

std::string sql_for_each(const StoredColumns& columns, std::string_view pattern,
                         std::string_view between) {
  std::string sql;
  for (const auto& [name, type] : columns)
    sql.append(sql.empty() ? "" : between).append(fmt::format(fmt::runtime(pattern), name, type));
  return sql;
}

StoredValues read_values(Rows& row, const StoredColumns& columns) {
  StoredValues values(columns.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (row.skip_if_null(1)) continue;
    if (columns[index].type == "integer") {
      values[index] = row.integer();
    } else {
      values[index] = std::string{row.bytes()};
    }
  }
  return values;
}

void bind_values(Rows& row, const StoredColumns& columns, const StoredValues& values) {
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (const auto* number = std::get_if<std::int64_t>(&values[index])) {
      row.bind(*number);
    } else if (const auto* bytes = std::get_if<std::string>(&values[index])) {
      columns[index].type == "blob" ? row.bind(Blob{*bytes}) : row.bind(*bytes);
    } else {
      row.bind(std::nullopt);
    }
  }
}

std::optional<StoredValues> values_at(Database& database, std::string_view table,
                                      const StoredColumns& columns, std::int64_t id) {
  std::string sql = "SELECT 1";
  for (const StoredColumn& column : columns) sql.append(", ").append(column.name);
  Rows row = database.query(sql.append(" FROM ").append(table).append(" WHERE rowid = ?"), id);
  if (!row.next_unless_damaged().value_or(false)) return std::nullopt;
  row.integer();
  return read_values(row, columns);
}

RowIds copy_rows(Database& from, std::string_view table, RowIds::Range rows, Database& to) {
  return from.has_table(table) ? RowCopier{from, table, to}.copy(rows) : RowIds{};
}

RowIds copy_table(Database& from, std::string_view table, Database& to,
                  const std::function<void()>& tick) {
  return from.has_table(table) ? RowCopier{from, table, to}.copy_all(tick) : RowIds{};
}

}  // namespace battisi::store
