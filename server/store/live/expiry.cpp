#include "server/store/live/expiry.hpp"

#include <algorithm>

#include "server/store/repair/backup_series.hpp"

namespace battisi::store {

void Expiry::step(Database& database) {
  if (stage_ == Stage::starting) {
    next_ = last_entry(database);
    stage_ = Stage::games;
  }
  if (stage_ == Stage::games) return delete_some_games(database);
  if (stage_ == Stage::players) forget_some_players(database);
}

void Expiry::delete_some_games(Database& database) {
  struct Stamp {
    std::int64_t entry = 0;
    records::WallTime time;
    bool is_imported = false;
  };
  std::vector<Stamp> stamps;
  const auto take = [&](std::int64_t entry, Rows& row) {
    stamps.push_back(
        {entry, {records::Millis{row.integer()}, row.integer() != 0}, row.integer() != 0});
  };
  RowIds unreadable;
  const std::int64_t first = std::max<std::int64_t>(1, next_ - ids_per_step + 1);
  // A record from elsewhere may say only when it began.
  walk_rows(database,
            "SELECT entry, coalesce(finished, created), coalesce(finished_synced, created_synced),"
            " origin NOT NULL FROM games WHERE entry BETWEEN ?1 AND ?2 AND +status = 'finished'"
            " AND NOT EXISTS (SELECT 1 FROM events WHERE id = event_id AND NOT events.finished)"
            " ORDER BY entry",
            {first, next_}, take, unreadable);
  next_ = first - 1;
  if (next_ == 0) stage_ = Stage::players;

  std::vector<std::int64_t> expired;
  std::ranges::reverse(stamps);
  for (const auto& [entry, time, is_imported] : stamps) {
    const bool is_dated = !is_imported || time.since_1970 != records::Millis{};
    const bool is_believed = is_dated && (time.synchronised == cutoff_.synchronised ||
                                          (is_imported && time.synchronised));
    if (time.since_1970 >= cutoff_.since_1970 || !(is_believed || passed_an_expired_game_))
      continue;
    if (!is_imported) passed_an_expired_game_ = true;
    expired.push_back(entry);
  }
  if (expired.empty()) return;
  Transaction transaction{database, Access::write};
  for (const std::int64_t entry : expired) database.run("DELETE FROM games WHERE entry = ?", entry);
  note_change(database);
  transaction.commit();
  deleted_ += std::ssize(expired);
}

void Expiry::forget_some_players(Database& database) {
  const records::PlayerId last_old = last_old_player(database, guests_);
  const auto first = database.integer("SELECT min(id) FROM players WHERE id >= ?", next_);
  if (!first || *first > last_old) {
    stage_ = Stage::done;
    return;
  }
  const records::PlayerId last = std::min(*first + ids_per_step - 1, last_old);
  Transaction transaction{database, Access::write};
  if (forget_guests(database, {*first, last}) > 0) note_change(database);
  transaction.commit();
  next_ = last + 1;
}

}  // namespace battisi::store
