#include "server/store/tables/journal.hpp"

#include <fmt/core.h>

#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/packing.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {
namespace {

using records::GameRecord;
using records::Status;

// Reading comes before the transaction, since damage met inside one would end its writes.
template <class Key, class Change>
std::optional<std::string> fold(Database& database, const Journal& journal,
                                const std::vector<Key>& games, Change change) {
  std::optional<std::string> first_damage;
  std::vector<Key> readable;
  for (const Key& key : games) {
    const auto failure = damage_in([&] {
      const auto game = find_game(database, key);
      if (game && game->status == Status::playing) readable.push_back(key);
    });
    if (failure && !first_damage) first_damage = "a game in play cannot be read: " + *failure;
  }
  Transaction transaction{database, Access::write};
  for (const Key& key : readable) {
    GameRecord game = find_game(database, key).value();
    const bool is_whole = journal.bring_up_to_date(game);
    if (!is_whole && !first_damage)
      first_damage = fmt::format("the latest moves of game {} cannot be read", game.id);
    change(game, is_whole);
    replace_game(database, game);
  }
  if (database.integer("SELECT 1 FROM journal")) database.run("DELETE FROM journal");
  transaction.commit();
  return first_damage;
}

}  // namespace

Journal::Journal(Database& database) {
  const std::string generous_end = fmt::format("SELECT {}", 2 * usual_journal_rows);
  const std::int64_t last =
      first_readable(database, {"SELECT max(rowid) FROM journal", generous_end});
  RowIds unreadable;
  const auto take = [this](std::int64_t /*id*/, Rows& row) {
    std::vector<Row>& of_game = rows_[records::GameId{row.bytes()}];
    of_game.push_back({row.integer(), std::string{row.bytes()}});
  };
  walk_rows(
      database,
      "SELECT rowid, game, seq, actions FROM journal WHERE rowid BETWEEN ?1 AND ?2 ORDER BY rowid",
      {1, last}, take, unreadable);
  has_holes_ = !unreadable.empty();
}

bool Journal::bring_up_to_date(GameRecord& record) const {
  if (record.status != Status::playing) return true;
  const auto found = rows_.find(record.id);
  if (found == rows_.end()) return !has_holes_;
  std::vector<records::TimedAction> played;
  for (const Row& row : found->second) {
    if (row.seq < record.seq) continue;
    played.clear();
    if (row.seq > record.seq || damage_in([&] { unpack(row.actions, played); })) return false;
    record.actions.insert(record.actions.end(), played.begin(), played.end());
    record.seq += std::ssize(played);
    record.spent = {};
  }
  return !has_holes_;
}

std::vector<records::GameId> Journal::games() const {
  std::vector<records::GameId> ids;
  ids.reserve(rows_.size());
  for (const auto& [id, rows] : rows_) ids.push_back(id);
  return ids;
}

void append_to_journal(Database& database, const records::NewActions& played) {
  database.run("INSERT INTO journal VALUES (?, ?, ?)", played.game, played.first_seq,
               Blob{packed(played.actions)});
}

GameRecord cut_short(GameRecord record) {
  record.status = Status::finished;
  record.pause.reset();
  record.result = Result{std::nullopt, Reason::aborted};
  return record;
}

// The referee has these games in memory, and writes each one whole when it next changes otherwise.
std::optional<std::string> fold_journal(Database& database) {
  const Journal journal{database};
  return fold(database, journal, journal.games(), [](GameRecord& /*game*/, bool /*is_whole*/) {});
}

std::optional<std::string> fold_journal_and_pause(Database& database) {
  std::vector<std::int64_t> entries;
  for (Rows rows = database.query("SELECT entry FROM games WHERE status = 'playing'"); rows.next();)
    entries.push_back(rows.integer());
  return fold(database, Journal{database}, entries, [](GameRecord& game, bool is_whole) {
    game.status = Status::paused;
    game.pause = records::PauseKind::restart;
    if (!is_whole) game = cut_short(std::move(game));
  });
}

}  // namespace battisi::store
