// Rows of any table from one database to another, by the columns that the database says it has.
#pragma once

#include <variant>

#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

struct StoredColumn {
  std::string name;
  std::string type;  // As `typeof` gives it.
};
// Without the row id.
using StoredColumns = std::vector<StoredColumn>;
using StoredValues = std::vector<std::variant<std::monostate, std::int64_t, std::string>>;

struct StoredIndex {
  std::string name;
  std::string filter;  // "WHERE ...", if it lists only some rows.
  StoredColumns columns;
};

StoredColumns columns_of(Database& database, std::string_view table);
std::vector<StoredIndex> indexes_of(Database& database, std::string_view table);
// `pattern` for each, with its name as {0} and its type as {1}.
std::string sql_for_each(const StoredColumns& columns, std::string_view pattern = "{0}",
                         std::string_view between = ", ");
StoredValues read_values(Rows& row, const StoredColumns& columns);
void bind_values(Rows& row, const StoredColumns& columns, const StoredValues& values);
// Nothing if there is no such row, or it cannot be read.
std::optional<StoredValues> values_at(Database& database, std::string_view table,
                                      const StoredColumns& columns, std::int64_t id);

// As much of these rows as can be read, unless `to` has their ids or keys. It must have every
// column that `from` has. Gives the ids at which there may have been other rows.
RowIds copy_rows(Database& from, std::string_view table, RowIds::Range rows, Database& to);
// The same for a whole table, even if its end is lost or an id is garbled. `tick` is called often.
RowIds copy_table(Database& from, std::string_view table, Database& to,
                  const std::function<void()>& tick);

}  // namespace battisi::store
