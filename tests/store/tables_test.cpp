// The list of tables, by which a database is checked and rescued.
#include "server/store/repair/tables.hpp"

#include <doctest/doctest.h>

#include <set>

#include "server/store/live/store.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {
namespace {

TEST_CASE("every table has an entry that says how it is checked and rescued") {
  const ScratchFolder folder;
  store::Store made{folder.path};
  store::Database& database = made.database();
  std::set<std::string> in_schema;
  for (store::Rows rows = database.query(
           "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
       rows.next();)
    in_schema.emplace(rows.bytes());

  for (const store::Table& table : store::tables()) {
    CAPTURE(table.name);
    CHECK(in_schema.erase(std::string{table.name}) == 1);
    CHECK((table.is_copied || table.mend != nullptr));
    for (const auto* rules : {&table.rules, &table.links}) {
      for (const store::RowRule& rule : *rules) {
        // A rule with a misspelt column would never be asked.
        CHECK(database.integer("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table.name,
                               rule.column));
      }
    }
  }
  for (const std::string& name : in_schema)
    FAIL_CHECK("the table " << name << " needs an entry in server/store/repair/tables.cpp");
}

}  // namespace
}  // namespace battisi::test
