// Each table, with how it is checked and how it is rescued.
#pragma once

#include <span>

#include "server/store/tables/loss_rows.hpp"

namespace battisi::store {

struct Salvaging;

// A condition in SQL that no sound row makes false. A version without the column is not asked.
struct RowRule {
  std::string_view column;
  std::string_view condition;
};

struct Table {
  std::string_view name;

  // Reads these rows as the daemon does, and throws if one is damaged.
  void (*read)(Database&, RowIds::Range) = nullptr;
  std::vector<RowRule> rules;  // On the row alone.
  std::vector<RowRule> links;  // To rows of its own table, or of an earlier one.

  // A rescue copies the sound rows, unless `mend` is to read the damaged table by itself. A row
  // whose columns are all in indexes comes back from those. Each other becomes a Loss.
  bool is_copied = true;
  LossKind loss = LossKind::rows;
  // Columns of `losses`, and their values in SQL, from as much as is known of the row.
  std::pair<std::string_view, std::string_view> subject;
  // Takes up its table's losses, old and new, and removes those that it makes good.
  void (*mend)(Salvaging&) = nullptr;
};

// In the order in which they are rescued.
std::span<const Table> tables();
const Table& table_named(std::string_view name);

enum class Depth : std::uint8_t { row_alone, with_links };

// What is wrong with the first damaged row among these. A damaged page counts too.
std::optional<std::string> damage_in_rows(Database& database, const Table& table,
                                          RowIds::Range rows = every_row,
                                          Depth depth = Depth::with_links);

}  // namespace battisi::store
