// Reads a table by its row ids, and goes round the pages that are damaged.
#pragma once

#include <functional>
#include <initializer_list>
#include <limits>
#include <vector>

#include "server/store/sqlite.hpp"

namespace battisi::store {

// Row ids, in ranges.
class RowIds {
 public:
  struct Range {
    std::int64_t first = 0;
    std::int64_t last = 0;
  };

  void add(std::int64_t id);
  bool contains(std::int64_t id) const;
  bool empty() const { return ranges_.empty(); }
  std::vector<Range> ranges() const;

 private:
  std::map<std::int64_t, std::int64_t> ranges_;  // From the first of each to its last.
};

inline constexpr RowIds::Range every_row{std::numeric_limits<std::int64_t>::min(),
                                         std::numeric_limits<std::int64_t>::max()};
// A higher one is garbled.
inline constexpr std::int64_t highest_believed_id = std::int64_t{1} << 33;

// How many ids one step of a walk covers.
inline constexpr std::int64_t ids_per_step = 256;

// `sql` selects the row id first, takes a range of them as ?1 and ?2, and is ordered by it. `take`
// gets each row after that column, in order, and deals itself with a row that makes no sense. The
// ids at which a damaged page was in the way go to `unreadable`, whether or not they had a row.
void walk_rows(Database& database, const std::string& sql, RowIds::Range range,
               const std::function<void(std::int64_t id, Rows&)>& take, RowIds& unreadable);

// The answer to the first of these that no damaged page spoils, or else a StoreError.
std::int64_t first_readable(Database& database, std::initializer_list<std::string_view> queries);

// No game has a higher entry, and no player a higher id.
std::int64_t last_entry(Database& database);
std::int64_t last_player(Database& database);

}  // namespace battisi::store
