// An index is a second copy of some columns. It says which rows are lost, and what they held.
#include <fmt/core.h>

#include <algorithm>

#include "server/store/repair/row_copy.hpp"
#include "server/store/repair/salvaging.hpp"

namespace battisi::store {
namespace {

bool update(Database& database, std::string_view table, std::int64_t id,
            const StoredColumns& columns, const StoredValues& values) {
  Rows row = database.query(fmt::format("UPDATE OR IGNORE {} SET {} WHERE rowid = ?", table,
                                        sql_for_each(columns, "{0} = ?")));
  bind_values(row, columns, values);
  row.bind(id);
  row.next();
  return database.changes() > 0;
}

class Sifter {
 public:
  Sifter(Salvaging& job, const Table& table, RowIds unreadable)
      : job_(job), table_(table), unreadable_(std::move(unreadable)) {}

  void run() && {
    fresh_.script(fmt::format("CREATE TEMP TABLE {} AS SELECT {}, 0 AS listings FROM {} LIMIT 0",
                              lost_, sql_for_each(columns_of(fresh_, name_)), name_));
    read_indexes();
    if (drop_garbled()) read_indexes();
    settle_garbled_ids();
    drop_impossible_ids();
    put_back_whole_rows();
    for (const std::int64_t id : lost_ids()) note(table_.loss, id, lost_);
    if (whole_indexes_ > 0) return;
    for (const RowIds::Range rows : unreadable_.ranges()) put_loss(fresh_, loss_at(rows));
  }

 private:
  void read_indexes() {
    fresh_.run("DELETE FROM " + lost_);
    whole_indexes_ = 0;
    job_.known_columns.clear();
    for (const StoredIndex& index : indexes_of(job_.damaged, name_)) {
      if (!read_index(index)) continue;
      if (index.filter.empty()) ++whole_indexes_;
      for (const StoredColumn& column : index.columns) job_.known_columns.insert(column.name);
    }
  }

  // False if it is damaged.
  bool read_index(const StoredIndex& index) {
    Rows entries = job_.damaged.query(fmt::format("SELECT rowid, {} FROM {} INDEXED BY {} {}",
                                                  sql_for_each(index.columns), name_, index.name,
                                                  index.filter));
    for (std::int64_t count = 1; const auto has_entry = entries.next_unless_damaged(); ++count) {
      if (!*has_entry) return true;
      if (count % ids_per_step == 0) job_.on_progress(0);
      const std::int64_t id = entries.integer();
      const StoredValues listed = read_values(entries, index.columns);
      if (const auto held = values_at(fresh_, name_, index.columns, id)) {
        if (*held != listed) settle(id, index.columns, *held, listed);
        continue;
      }
      fresh_.run("INSERT OR IGNORE INTO " + lost_ + " (rowid) VALUES (?)", id);
      update(fresh_, lost_, id, index.columns, listed);
      if (index.filter.empty())
        fresh_.run("UPDATE " + lost_ + " SET listings = ifnull(listings, 0) + 1 WHERE rowid = ?",
                   id);
    }
    return false;
  }

  bool is_sound(RowIds::Range rows) { return !damage_in_rows(fresh_, table_, rows); }

  // The one that makes sense is right, or else the one that a backup has. Failing that, the index
  // is believed, since the daemon found the row by it.
  void settle(std::int64_t id, const StoredColumns& columns, const StoredValues& held,
              const StoredValues& listed) {
    const bool was_sound = is_sound({id, id});
    const bool is_listed_sound = update(fresh_, name_, id, columns, listed) && is_sound({id, id});
    if (is_listed_sound && (!was_sound || is_in_a_backup(id, columns, listed, held))) return;
    update(fresh_, name_, id, columns, held);
    if (!is_listed_sound || is_in_a_backup(id, columns, held, listed)) return;
    note(LossKind::doubt, id, name_);
    update(fresh_, name_, id, columns, listed);
    note(LossKind::doubt, id, name_);
  }

  // In those columns where `other` differs.
  bool is_in_a_backup(std::int64_t id, const StoredColumns& columns, const StoredValues& values,
                      const StoredValues& other) {
    return std::ranges::any_of(job_.backups, [&](Database& backup) {
      const StoredColumns known = columns_of(backup, name_);
      for (std::size_t index = 0; index < columns.size(); ++index) {
        if (values[index] == other[index]) continue;
        if (std::ranges::count(known, columns[index].name, &StoredColumn::name) == 0 ||
            values_at(backup, name_, {columns[index]}, id) != StoredValues{values[index]})
          return false;
      }
      return true;
    });
  }

  bool drop_garbled() {
    const std::int64_t last =
        fresh_.integer(fmt::format("SELECT max(rowid) FROM {}", name_)).value_or(0);
    const std::string next_ids =
        fmt::format("SELECT rowid FROM {} WHERE rowid > ? ORDER BY rowid LIMIT ?", name_);
    std::vector<std::int64_t> garbled;
    for (std::int64_t done = 0; done < last;) {
      const std::vector<std::int64_t> ids = integers_in(fresh_.query(next_ids, done, ids_per_step));
      done = ids.back();
      job_.on_progress(name_ == "games" ? static_cast<double>(done) / static_cast<double>(last)
                                        : 0);
      if (is_sound({ids.front(), done})) continue;
      std::ranges::copy_if(ids, std::back_inserter(garbled),
                           [this](std::int64_t id) { return !is_sound({id, id}); });
    }
    for (const std::int64_t id : garbled) {
      fresh_.run(fmt::format("DELETE FROM {} WHERE rowid = ?", name_), id);
      unreadable_.add(id);
    }
    return !garbled.empty();
  }

  // An index lists an id that was neither copied nor on a damaged page. Either that id is garbled,
  // and the other indexes lack it, or the row's own is.
  void settle_garbled_ids() {
    const StoredColumns known = known_columns();
    for (const std::int64_t id : lost_ids()) {
      if (unreadable_.contains(id) || known.empty()) continue;
      const bool is_in_all = fresh_.integer("SELECT listings FROM " + lost_ + " WHERE rowid = ?",
                                            id) >= whole_indexes_;
      if (is_in_all) {
        const int moved = fresh_.run(
            fmt::format("UPDATE {0} SET rowid = ?1 WHERE rowid = (SELECT max(own.rowid)"
                        " FROM {0} AS own, {1} AS lost WHERE lost.rowid = ?1 AND {2})",
                        name_, lost_, sql_for_each(known, "own.{0} IS lost.{0}", " AND ")),
            id);
        if (moved == 0) continue;
        if (whole_indexes_ == 1) note(LossKind::doubt, id, name_);
      }
      fresh_.run("DELETE FROM " + lost_ + " WHERE rowid = ?", id);
    }
  }

  // No index knew better, so the row may have been any.
  void drop_impossible_ids() {
    fresh_.run("DELETE FROM " + lost_ + " WHERE rowid < 1");
    if (fresh_.run("DELETE FROM " + name_ + " WHERE rowid < 1") == 0) return;
    const std::int64_t last = fresh_.integer("SELECT max(rowid) FROM " + name_).value_or(0);
    put_loss(fresh_, loss_at({1, last + 1}));
  }

  void put_back_whole_rows() {
    const StoredColumns known = known_columns();
    if (known.size() < columns_of(job_.damaged, name_).size() || known.empty()) return;
    for (const std::int64_t id : lost_ids()) {
      const int added =
          fresh_.run(fmt::format("INSERT OR IGNORE INTO {0} (rowid, {2}) SELECT rowid, {2} FROM {1}"
                                 " WHERE rowid = ?",
                                 name_, lost_, sql_for_each(known)),
                     id);
      const bool is_back = added > 0 && is_sound({id, id});
      fresh_.run(fmt::format("DELETE FROM {} WHERE rowid = ?", is_back ? lost_ : name_), id);
    }
  }

  StoredColumns known_columns() {
    StoredColumns known = columns_of(fresh_, name_);
    std::erase_if(known, [this](const StoredColumn& each) {
      return !job_.known_columns.contains(each.name);
    });
    return known;
  }

  std::vector<std::int64_t> lost_ids() {
    return integers_in(fresh_.query("SELECT rowid FROM " + lost_));
  }

  Loss loss_at(RowIds::Range rows) const {
    Loss loss{table_.loss, rows};
    if (loss.kind == LossKind::rows) loss.detail = name_;
    return loss;
  }

  // `source` is a table that has what is known of the row.
  void note(LossKind kind, std::int64_t id, std::string_view source) {
    Loss loss = loss_at({id, id});
    loss.kind = kind;
    put_loss(fresh_, loss);
    if (table_.subject.first.empty()) return;
    fresh_.run(fmt::format("UPDATE losses SET ({}) = (SELECT {} FROM {} WHERE rowid = ?)"
                           " WHERE number = last_insert_rowid()",
                           table_.subject.first, table_.subject.second, source),
               id);
  }

  Salvaging& job_;
  const Table& table_;
  RowIds unreadable_;
  Database& fresh_ = job_.fresh;
  const std::string name_{table_.name};
  const std::string lost_ = "lost_" + name_;
  int whole_indexes_ = 0;  // Those that list every row, and were read to their end.
};

}  // namespace

void sift(Salvaging& job, const Table& table, RowIds unreadable) {
  Sifter{job, table, std::move(unreadable)}.run();
}

void apply_remnant(Database& fresh, std::string_view table, std::int64_t id) {
  const auto apply_if_sound = [&](const StoredColumns& columns) {
    const StoredValues held = values_at(fresh, table, columns, id).value();
    const std::string each = fmt::format("{{0}} = coalesce(lost.{{0}}, {}.{{0}})", table);
    fresh.run(fmt::format("UPDATE OR IGNORE {0} SET {1} FROM lost_{0} AS lost"
                          " WHERE lost.rowid = ?1 AND {0}.rowid = ?1",
                          table, sql_for_each(columns, each)),
              id);
    if (!damage_in_rows(fresh, table_named(table), {id, id}, Depth::row_alone)) return true;
    update(fresh, table, id, columns, held);
    return false;
  };
  const StoredColumns columns = columns_of(fresh, table);
  if (apply_if_sound(columns)) return;
  for (const StoredColumn& column : columns) apply_if_sound({column});
}

}  // namespace battisi::store
