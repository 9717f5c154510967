// A command's side of removing a game, or a player's name and token, for good. It does the
// searching, which goes round damaged pages, and leaves the writer only small edits.
#pragma once

#include <vector>

#include "server/store/edit/edits.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

struct KnownPlayer {
  std::optional<records::PlayerId> id;  // None for a name that no player of this server has now.
  std::string name;
  std::int64_t games = 0;
  std::vector<records::GameId> unfinished;
};

class Deletion {
 public:
  explicit Deletion(Database& database) : database_(database) {}

  // Nothing for a player who is unknown or deleted.
  std::optional<KnownPlayer> find_player(records::PlayerId id);
  // Everyone who has or had this name, whatever the case of its ASCII letters.
  std::vector<KnownPlayer> find_players(const std::string& name);

  void delete_game(const records::GameId& id, const Editor& editor);
  // Their games stay under records::deleted_name, and unfinished ones are aborted at `now`.
  void delete_player(const KnownPlayer& player, records::Millis now, const Editor& editor);

  // Then a name may live on in what could not be read.
  bool met_damage() const { return !unreadable_.empty(); }

 private:
  KnownPlayer with_games(KnownPlayer player);
  void for_each_seat(const KnownPlayer& player,
                     const std::function<void(std::int64_t entry, Side side, bool practice)>& take);
  void walk_games(std::string_view columns, const std::function<void(std::int64_t, Rows&)>& take);

  Database& database_;
  RowIds unreadable_;
};

std::vector<records::GameId> unfinished_games_of(Database& database, records::PlayerId player);

// Each throws StoreError where a running daemon would undo the deletion, or an unfinished event
// needs what it would delete.
void check_deletable(Database& database, const records::GameId& game, bool is_finished,
                     Writer writer);
void check_deletable(Database& database, records::PlayerId player,
                     const std::vector<records::GameId>& unfinished, Writer writer);

// False if a reader kept the log, and the old copies in it, from being emptied.
bool empty_log(const Editor& editor);

}  // namespace battisi::store
