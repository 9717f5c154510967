#include "server/store/tables/row_walk.hpp"

#include <algorithm>

namespace battisi::store {

void RowIds::add(std::int64_t id) {
  const auto after = ranges_.upper_bound(id);
  if (after != ranges_.begin()) {
    std::int64_t& last = std::prev(after)->second;
    if (last + 1 >= id) {
      last = std::max(last, id);
      return;
    }
  }
  ranges_[id] = id;
}

bool RowIds::contains(std::int64_t id) const {
  const auto after = ranges_.upper_bound(id);
  return after != ranges_.begin() && std::prev(after)->second >= id;
}

std::vector<RowIds::Range> RowIds::ranges() const {
  std::vector<Range> all;
  all.reserve(ranges_.size());
  for (const auto& [first, last] : ranges_) all.push_back({first, last});
  return all;
}

void walk_rows(Database& database, const std::string& sql, RowIds::Range range,
               const std::function<void(std::int64_t id, Rows&)>& take, RowIds& unreadable) {
  // Gives the first id that it did not get past.
  const auto read = [&](std::int64_t first, std::int64_t last) {
    Rows rows = database.query(sql, first, last);
    while (const auto has_row = rows.next_unless_damaged()) {
      if (!*has_row) return last + 1;
      const std::int64_t id = rows.integer();
      if (id < first || id > last) break;
      take(id, rows);
      first = id + 1;
    }
    return first;
  };
  // Past a damaged page, only a search from the top of the tree finds the next row.
  for (std::int64_t first = range.first; first <= range.last; first += ids_per_step) {
    const std::int64_t last = std::min(first + ids_per_step - 1, range.last);
    for (std::int64_t id = read(first, last); id <= last; ++id) {
      if (read(id, id) == id) unreadable.add(id);
    }
  }
}

std::int64_t first_readable(Database& database, std::initializer_list<std::string_view> queries) {
  for (const std::string_view sql : queries) {
    std::int64_t answer = 0;
    const auto failure = damage_in([&] { answer = database.integer(sql).value_or(0); });
    if (!failure && answer <= highest_believed_id) return answer;
  }
  throw damage("too much of it is damaged to find the end of a table");
}

std::int64_t last_entry(Database& database) {
  return first_readable(database, {"SELECT max(entry) FROM games",
                                   "SELECT seq FROM sqlite_sequence WHERE name = 'games'",
                                   "SELECT max(+entry) FROM games INDEXED BY games_by_status"});
}

std::int64_t last_player(Database& database) {
  return first_readable(database,
                        {"SELECT max(id) FROM players", "SELECT next_player FROM server",
                         "SELECT max(+id) FROM players INDEXED BY sqlite_autoindex_players_1"});
}

}  // namespace battisi::store
