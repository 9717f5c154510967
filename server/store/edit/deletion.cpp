#include "server/store/edit/deletion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <thread>

#include "battisi/engine/text.hpp"
#include "server/store/tables/event_rows.hpp"

namespace battisi::store {

using records::deleted_name;
using records::PlayerId;

void Deletion::walk_games(std::string_view columns,
                          const std::function<void(std::int64_t, Rows&)>& take) {
  walk_rows(database_,
            fmt::format("SELECT entry, {} FROM games WHERE entry BETWEEN ?1 AND ?2 ORDER BY entry",
                        columns),
            {1, last_entry(database_)}, take, unreadable_);
}

// A name alone stands for the seats that imports filled.
void Deletion::for_each_seat(const KnownPlayer& player,
                             const std::function<void(std::int64_t, Side, bool)>& take) {
  const std::string name = lower_case(player.name);
  walk_games("practice, red_player, red_level, red_name, blue_player, blue_level, blue_name",
             [&](std::int64_t entry, Rows& row) {
               const bool practice = row.integer() != 0;
               for (const Side side : both_sides) {
                 const auto id = row.optional_integer();
                 const bool is_guru = row.optional_text().has_value();
                 const std::string_view seated = row.bytes();
                 if (id == player.id && (id || (!is_guru && lower_case(seated) == name)))
                   take(entry, side, practice);
               }
             });
}

KnownPlayer Deletion::with_games(KnownPlayer player) {
  std::int64_t counted = 0;
  for_each_seat(player, [&](std::int64_t entry, Side /*side*/, bool practice) {
    if (!practice && std::exchange(counted, entry) != entry) ++player.games;
  });
  if (player.id) player.unfinished = unfinished_games_of(database_, *player.id);
  return player;
}

std::optional<KnownPlayer> Deletion::find_player(PlayerId id) {
  std::optional<std::string> name;
  if (Rows row = database_.query(
          "SELECT name FROM players WHERE id = ? AND name != '' AND (token NOT NULL OR name != ?)",
          id, deleted_name);
      row.next())
    name = row.optional_text();
  return name ? std::optional{with_games({id, *name})} : std::nullopt;
}

std::vector<KnownPlayer> Deletion::find_players(const std::string& name) {
  const std::string wanted = lower_case(name);
  std::set<std::optional<PlayerId>> ids;
  const auto columns = [] { return std::vector<std::string>{"name", "former_names"}; };
  walk_rows(
      database_,
      "SELECT id, " + database_.readable_columns("players", columns) +
          " FROM players WHERE id BETWEEN ?1 AND ?2 ORDER BY id",
      {1, last_player(database_)},
      [&](PlayerId id, Rows& row) {
        const std::string present = lower_case(row.bytes());
        const std::string every_name = '\n' + present + '\n' + lower_case(row.bytes());
        if (!wanted.empty() && every_name.find('\n' + wanted + '\n') != std::string::npos)
          ids.insert(id);
      },
      unreadable_);
  walk_games("red_player, red_level, red_name, blue_player, blue_level, blue_name",
             [&](std::int64_t /*entry*/, Rows& row) {
               for ([[maybe_unused]] const Side side : both_sides) {
                 const auto id = row.optional_integer();
                 const bool is_guru = row.optional_text().has_value();
                 if (lower_case(row.bytes()) == wanted && !is_guru && !wanted.empty())
                   ids.insert(id);
               }
             });
  std::vector<KnownPlayer> players;
  for (const std::optional<PlayerId> id : ids) {
    if (!id && name != deleted_name) players.push_back(with_games({id, name}));
    if (auto player = id ? find_player(*id) : std::nullopt) players.push_back(*std::move(player));
  }
  return players;
}

void Deletion::delete_game(const records::GameId& id, const Editor& editor) {
  DeleteGame edit{id};
  walk_games("rematch", [&](std::int64_t entry, Rows& row) {
    if (row.bytes() == id) edit.entry_before = entry;
  });
  editor(edit);
}

void Deletion::delete_player(const KnownPlayer& player, records::Millis now, const Editor& editor) {
  if (player.id) editor(RevokeToken{*player.id, now});
  BySide<std::vector<std::int64_t>> entries;
  for_each_seat(player, [&](std::int64_t entry, Side side, bool /*practice*/) {
    entries[side].push_back(entry);
  });
  for (const Side side : both_sides) {
    for (std::span left{entries[side]}; !left.empty();) {
      const std::span batch = left.first(std::min(BlankSeats::most, left.size()));
      editor(BlankSeats{side, {batch.begin(), batch.end()}});
      left = left.subspan(batch.size());
    }
  }
  if (player.id) editor(BlankPlayer{*player.id});
}

std::vector<records::GameId> unfinished_games_of(Database& database, PlayerId player) {
  std::vector<records::GameId> games;
  Rows rows = database.query(
      "SELECT id FROM games WHERE red_player = ?1 AND status IN ('waiting', 'playing', 'paused')"
      " UNION SELECT id FROM games WHERE blue_player = ?1 AND status IN ('waiting', 'playing', "
      "'paused')",
      player);
  while (rows.next()) games.emplace_back(rows.bytes());
  return games;
}

void check_deletable(Database& database, const records::GameId& game, bool is_finished,
                     Writer writer) {
  if (const auto event = unfinished_event_of(database, game)) {
    throw StoreError{fmt::format("game {} belongs to the unfinished event {}: end that first", game,
                                 records::event_id_text(*event))};
  }
  if (is_finished || writer != Writer::daemon) return;
  throw StoreError{fmt::format(
      "game {} is not finished and battisid is running: let the game end, or stop battisid", game)};
}

void check_deletable(Database& database, PlayerId player,
                     const std::vector<records::GameId>& unfinished, Writer writer) {
  if (const auto event = unfinished_event_of(database, player)) {
    throw StoreError{fmt::format("{} is an entrant of the unfinished event {}: end that first",
                                 records::player_id_text(player), records::event_id_text(*event))};
  }
  if (unfinished.empty() || writer != Writer::daemon) return;
  throw StoreError{
      fmt::format("{} sits in the unfinished game {} and battisid is running: let the game end, or "
                  "stop battisid",
                  records::player_id_text(player), unfinished.front())};
}

bool empty_log(const Editor& editor) {
  constexpr int most_tries = 100;
  for (int tries = 0; tries < most_tries; ++tries) {
    if (!editor(EmptyLog{}).was_kept_waiting) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
  return false;
}

}  // namespace battisi::store
