#include "server/store/expiry.hpp"

namespace battisi::store {

void Expiry::step(Database& database) {
  std::vector<std::int64_t> expired;
  done_ = true;
  for (Rows rows = database.query(
           "SELECT entry, finished < ?, finished_synced = ?, origin IS NULL FROM games"
           " WHERE entry < ? ORDER BY entry DESC LIMIT ?",
           cutoff_.since_1970, cutoff_.synchronised, before_entry_, games_per_step);
       rows.next();) {
    done_ = false;
    before_entry_ = rows.integer();
    const bool looks_old = rows.integer() != 0;
    const bool believed = rows.integer() != 0;
    const bool played_here = rows.integer() != 0;
    if (!looks_old || !(believed || passed_an_expired_game_)) continue;
    passed_an_expired_game_ |= played_here;
    expired.push_back(before_entry_);
  }
  if (expired.empty()) return;
  Transaction transaction{database, Access::write};
  for (const std::int64_t entry : expired) database.run("DELETE FROM games WHERE entry = ?", entry);
  transaction.commit();
  deleted_ += std::ssize(expired);
}

}  // namespace battisi::store
