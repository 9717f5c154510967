#include "server/store/live/folding.hpp"

#include "server/store/tables/packing.hpp"

namespace battisi::store {

void Folding::note_committed(std::span<const records::Save> saves) {
  games_added_ = 0;
  for (const records::Save& save : saves) {
    for (const records::Write& write : save.writes) {
      if (const auto* whole = std::get_if<records::GameRecord>(&write)) tails_.erase(whole->id);
      const auto* played = std::get_if<records::NewActions>(&write);
      if (played == nullptr) continue;
      const auto [tail, is_new] = tails_.try_emplace(played->game, Tail{played->first_seq});
      tail->second.actions += std::ssize(played->actions);
      tail->second.bytes += packed(played->actions);
      games_added_ += is_new ? 1 : 0;
      ++rows_;
    }
  }
}

std::optional<std::string> Folding::step(Database& database) {
  if (rows_ < most_rows_) return std::nullopt;
  // If it fails, for want of room for instance, smaller commits must not all try it again.
  const std::int64_t rows = std::exchange(rows_, 0);
  if (!has_strange_rows_ && !damage_in([&] { append_some(database); })) {
    if (!tails_.empty()) rows_ = rows;
    return std::nullopt;
  }
  auto damage_found = fold_journal(database);
  tails_.clear();
  has_strange_rows_ = false;
  return damage_found;
}

// The commit that follows syncs this too, and until then the journal still has it all.
void Folding::append_some(Database& database) {
  const Setting unsynced = Setting::unsynced(database);
  Transaction transaction{database, Access::write};
  auto tail = tails_.begin();
  for (std::size_t left = games_added_ + games_at_once; left > 0 && tail != tails_.end();
       --left, ++tail) {
    const auto& [first_seq, actions, bytes] = tail->second;
    const int changed = database.run(
        "UPDATE games SET actions = CAST(actions || ?1 AS BLOB), seq = seq + ?2, ply = ply + ?2,"
        " spent_ms = 0 WHERE id = ?3 AND seq = ?4",
        Blob{bytes}, actions, tail->first, first_seq);
    if (changed == 0) throw damage("a game in play is not as it was saved");
  }
  if (tail == tails_.end()) database.run("DELETE FROM journal");
  transaction.commit();
  tails_.erase(tails_.begin(), tail);
}

}  // namespace battisi::store
