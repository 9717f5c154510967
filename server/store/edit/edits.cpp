#include "server/store/edit/edits.hpp"

#include <fmt/core.h>

#include "server/records/overloaded.hpp"
#include "server/store/edit/deletion.hpp"
#include "server/store/edit/import_batch.hpp"
#include "server/store/repair/backup_series.hpp"
#include "server/store/tables/audit.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/guests.hpp"
#include "server/store/tables/journal.hpp"
#include "server/store/tables/player_rows.hpp"

namespace battisi::store {
namespace {

using records::GameRecord;

void make_edit(Database& database, const DeleteGame& edit, Writer writer) {
  Rows row =
      database.query("SELECT status, red_player, blue_player FROM games WHERE id = ?", edit.game);
  if (!row.next()) return;
  check_deletable(database, edit.game, row.bytes() == name_of(records::Status::finished), writer);
  GameRecord players;
  for (const Side side : both_sides) players.seats[side] = {row.optional_integer()};
  row.next();

  database.run("DELETE FROM games WHERE id = ?", edit.game);
  if (writer == Writer::command) database.run("DELETE FROM journal WHERE game = ?", edit.game);
  database.run("INSERT OR IGNORE INTO deleted_games VALUES (?)", edit.game);
  database.run("UPDATE games SET rematch = NULL WHERE entry = ? AND rematch = ?", edit.entry_before,
               edit.game);
  forget_players_of(database, players);
}

void make_edit(Database& database, const RevokeToken& edit, Writer writer) {
  const std::vector<records::GameId> unfinished = unfinished_games_of(database, edit.player);
  check_deletable(database, edit.player, unfinished, writer);
  shut_out_for_good(database, edit.player);
  database.run("UPDATE games SET kept_for_name = ? WHERE status = 'waiting' AND kept_for = ?",
               records::deleted_name, edit.player);
  if (unfinished.empty()) return;
  const Journal journal{database};
  for (const records::GameId& id : unfinished) {
    GameRecord game = find_game(database, id).value();
    std::ignore = journal.bring_up_to_date(game);
    game.finished = {edit.now};
    replace_game(database, cut_short(std::move(game)));
  }
}

void make_edit(Database& database, const BlankSeats& edit, Writer /*writer*/) {
  const std::string sql =
      fmt::format("UPDATE games SET {}_name = ? WHERE entry = ?", name_of(edit.side));
  for (const std::int64_t entry : edit.entries) database.run(sql, records::deleted_name, entry);
}

void make_edit(Database& database, const BlankPlayer& edit, Writer /*writer*/) {
  blank_in_audit(database, edit.player);
  database.run("UPDATE players SET name = ?, appearance = '', former_names = NULL WHERE id = ?",
               records::deleted_name, edit.player);
}

bool truncate_log(Database& database) {
  database.set_waits_for_locks(false);
  const std::unique_ptr<Database, void (*)(Database*)> waits_again{
      &database, [](Database* each) { each->set_waits_for_locks(true); }};
  return database.integer("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
}

template <class Work>
void in_one_transaction(Database& database, Work work) {
  Transaction transaction{database, Access::write};
  work();
  transaction.commit();
}

}  // namespace

EditResult apply_edit(Database& database, Edit edit, Writer writer) {
  EditResult result;
  const auto without_sync = [&](auto work) {
    const Setting unsynced = Setting::unsynced(database);
    in_one_transaction(database, work);
  };
  std::visit(
      Overloaded{
          [&](ImportGames& import) {
            without_sync([&] { result = import_some(database, import.games, writer); });
          },
          [&](LinkRematches& links) { without_sync([&] { link_rematches(database, links); }); },
          [&](Flush& /*flush*/) { note_change(database); },
          [&](EmptyLog& /*empty*/) { result.was_kept_waiting = !truncate_log(database); },
          [&](auto& deletion) {
            const Setting overwriting{database, "secure_delete", "ON", "FAST"};
            in_one_transaction(database, [&] {
              make_edit(database, deletion, writer);
              note_change(database);
            });
            if constexpr (requires { deletion.game; }) result.deleted = deletion.game;
            if constexpr (requires { deletion.player; }) result.deleted = deletion.player;
          }},
      edit);
  return result;
}

}  // namespace battisi::store
