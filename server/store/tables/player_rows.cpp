#include "server/store/tables/player_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/records/appearance.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/lines.hpp"
#include "server/store/tables/phone_rows.hpp"

namespace battisi::store {
namespace {

using records::FoundPlayer;
using records::NamedPlayer;
using records::PlayerId;

void set_name(Database& database, PlayerId player, const std::string& name) {
  database.run("UPDATE players SET name = ?2, appearance = appearance_of(?2) WHERE id = ?1", player,
               name);
}

void move_kept_seats(Database& database, PlayerId from, const NamedPlayer& into) {
  database.run(
      "UPDATE games SET kept_for = ?, kept_for_name = ? WHERE status = 'waiting' AND kept_for = ?",
      into.id, into.name, from);
}

bool is_present_player(Database& database, PlayerId player) {
  return database.integer("SELECT 1 FROM players WHERE id = ? AND token NOT NULL", player)
      .has_value();
}

// `column` is a literal.
void replace_secret(Database& database, PlayerId player, std::string_view column,
                    const std::optional<std::string>& secret) {
  if (!secret) return;
  database.run(fmt::format("UPDATE players SET {} = CASE id WHEN ?1 THEN nullif(?2, '') END"
                           " WHERE ?1 IN (id, merged_into)",
                           column),
               player, *secret);
}

}  // namespace

// Writing

void add_player(Database& database, const records::PlayerRecord& player) {
  database.run(
      "INSERT OR IGNORE INTO players (id, name, appearance, token, bot, added, name_locked)"
      " VALUES (?1, ?2, appearance_of(?2), ?3, ?4, ?5, ?6)",
      player.id, player.name, player.token, player.is_bot, player.was_added, player.is_name_locked);
}

void shut_out_for_good(Database& database, PlayerId player) {
  database.run(
      "UPDATE players SET token = NULL, next_token = NULL, card = NULL, card_token = NULL,"
      " lent_token = NULL, code = NULL, last_game = NULL, organiser = 0"
      " WHERE ? IN (id, merged_into)",
      player);
  database.run("DELETE FROM phones WHERE player = ?", player);
}

void change_player(Database& database, const records::PlayerChange& change) {
  if (!is_present_player(database, change.player)) return;
  if (change.is_removed) return shut_out_for_good(database, change.player);
  if (change.token) {
    database.run("UPDATE players SET token = NULL, next_token = NULL WHERE merged_into = ?",
                 change.player);
    database.run("UPDATE players SET token = ?2, next_token = NULL WHERE id = ?1 AND token != ?2",
                 change.player, change.token);
  }
  database.run(
      "UPDATE players SET next_token = coalesce(?2, next_token), bot = coalesce(?3, bot),"
      " organiser = coalesce(?4, organiser), banned = coalesce(?5, banned),"
      " name_locked = coalesce(?6, name_locked), kept = kept OR ?7 WHERE id = ?1",
      change.player, change.next_token, change.is_bot, change.is_organiser, change.is_banned,
      change.is_name_locked, change.card.has_value());
  database.run(
      "UPDATE players SET token = iif(lent_token IS NULL, next_token, token),"
      " lent_token = iif(lent_token IS NULL, NULL, next_token), next_token = NULL"
      " WHERE next_token = ?",
      change.arrived_token);
  replace_secret(database, change.player, "card", change.card);
  replace_secret(database, change.player, "card_token", change.card_token);
  replace_secret(database, change.player, "lent_token", change.lent_token);
  if (const auto& code = change.code) {
    database.run(
        "UPDATE players SET code = nullif(?, ''), code_replaces_token = ?, code_is_plain = ?"
        " WHERE id = ?",
        code->text, code->replaces_token, code->is_plain, change.player);
  }
  if (!change.name) return;
  set_name(database, change.player, *change.name);
  for (const Side side : both_sides) {
    database.run(fmt::format("UPDATE games SET {0}_name = ? WHERE {0}_player = ?"
                             " AND status IN ('waiting', 'playing', 'paused')",
                             name_of(side)),
                 *change.name, change.player);
  }
}

void reseat(Database& database, const records::Reseating& reseating) {
  const auto& [from, into, former_names] = reseating;
  if (!is_present_player(database, into.id)) return;
  set_name(database, into.id, into.name);
  database.run("UPDATE players SET former_names = ? WHERE id = ?", joined_lines(former_names),
               into.id);
  for (const Side side : both_sides) {
    database.run(fmt::format("UPDATE games SET {0}_player = ?, {0}_name = ? WHERE {0}_player = ?",
                             name_of(side)),
                 into.id, into.name, from);
  }
  move_kept_seats(database, from, into);
  if (!reseating.is_merge()) return;
  database.run(
      "UPDATE games SET ruled_by = ?2, own_ruling = own_ruling OR ?2 IS red_player OR ?2 IS"
      " blue_player WHERE ruled_by IN (?1, ?2)",
      from, into.id);
  merge_entrants(database, from, into.id);
  merge_phones(database, from, into.id);
  database.run(
      "UPDATE players SET card = coalesce(card, (SELECT card FROM players WHERE id = ?1)),"
      " card_token = coalesce(card_token, (SELECT card_token FROM players WHERE id = ?1))"
      " WHERE id = ?2",
      from, into.id);
  database.run(
      "UPDATE players SET merged_into = ?2, name = '', appearance = '', former_names = NULL,"
      " code = NULL, organiser = 0, added = 0, kept = 1 WHERE ?1 IN (id, merged_into)",
      from, into.id);
}

records::GameRecord with_present_players(Database& database, records::GameRecord record) {
  const auto bring_up_to_date = [&](PlayerId& id, std::string& name) {
    const FoundPlayer now = find_player(database, records::IdQuery{id});
    if (!now.player) return;
    const bool is_former = std::ranges::find(now.former_names, name) != now.former_names.end();
    if (!record.result || is_former || now.player->id != id) name = now.player->name;
    id = now.player->id;
  };
  for (const Side side : both_sides) {
    if (record.player_at(side))
      bring_up_to_date(*record.seats[side]->player, record.seats[side]->name);
  }
  if (record.kept_for) bring_up_to_date(record.kept_for->id, record.kept_for->name);
  if (record.ruled_by) {
    if (const auto ruler = find_player(database, records::IdQuery{*record.ruled_by}).player)
      records::Reseating{*record.ruled_by, named(*ruler)}.apply_to_ruling(record);
  }
  return record;
}

// Reading

records::PlayerRecord read_player(Rows& row) {
  records::PlayerRecord player{row.integer(), std::string{row.bytes()}};
  for (bool* flag : {&player.is_bot, &player.is_organiser, &player.is_banned, &player.was_added,
                     &player.is_name_locked})
    *flag = row.integer() != 0;
  return player;
}

bool is_deleted_player(Database& database, PlayerId player) {
  return database
      .integer("SELECT 1 FROM players WHERE id = ? AND coalesce(token, merged_into) IS NULL",
               player)
      .has_value();
}

std::vector<std::string> every_name_of(Database& database, PlayerId player) {
  Rows row = database.query("SELECT former_names, name FROM players WHERE id = ?", player);
  if (!row.next()) return {};
  std::vector<std::string> names = split_lines(row.bytes());
  names.emplace_back(row.bytes());
  std::erase(names, "");
  return names;
}

FoundPlayer find_player(Database& database, const records::IdQuery& query) {
  Rows row = database.query(
      fmt::format("SELECT {}, token, code, code_replaces_token, code_is_plain, next_token,"
                  " former_names, card, card_token, lent_token FROM players WHERE token NOT NULL"
                  " AND id = (SELECT coalesce(merged_into, id) FROM players WHERE id = ?)",
                  player_columns),
      query.player);
  if (!row.next()) return {};
  FoundPlayer found{read_player(row)};
  found.player->token = row.bytes();
  found.code = {std::string{row.bytes()}, row.integer() != 0, row.integer() != 0};
  found.next_token = row.optional_text();
  found.former_names = split_lines(row.bytes());
  for (std::string* secret : {&found.card, &found.card_token, &found.lent_token})
    *secret = row.bytes();
  return found;
}

FoundPlayer find_player(Database& database, const records::PlayerQuery& query) {
  const auto own = database.integer(
      "SELECT id FROM players WHERE token = ?1 OR (next_token = ?1 AND lent_token IS NULL)",
      query.token);
  const auto id = own ? own
                      : database.integer(
                            "SELECT id FROM players WHERE card_token = ?1 OR lent_token = ?1 OR "
                            "next_token = ?1",
                            query.token);
  FoundPlayer found = id ? find_player(database, records::IdQuery{*id}) : FoundPlayer{};
  if (!found.player) return found;
  found.player->token = query.token;
  found.player->has_plain_token = !own;
  // That of someone who was merged is not the next one of the player whom they became.
  if (database.integer("SELECT 1 FROM players WHERE next_token = ?", query.token))
    found.next_token = query.token;
  return found;
}

// It looks at every one, since the time of a search would tell how near a guess was.
FoundPlayer find_player(Database& database, const records::CodeQuery& query) {
  std::optional<PlayerId> owner;
  for (Rows rows = database.query("SELECT id, code FROM players WHERE code NOT NULL"
                                  " UNION ALL SELECT id, card FROM players WHERE card NOT NULL");
       rows.next();) {
    const PlayerId id = rows.integer();
    if (records::is_same_secret(rows.bytes(), query.code)) owner = id;
  }
  return owner ? find_player(database, records::IdQuery{*owner}) : FoundPlayer{};
}

FoundPlayer find_player(Database& database, const records::NameQuery& query) {
  std::vector<PlayerId> exact;
  std::vector<PlayerId> alike;
  Rows rows = database.query(
      "SELECT id, name = ?1 FROM players WHERE coalesce(appearance, appearance_of(name)) = ?2"
      " AND token NOT NULL AND merged_into IS NULL ORDER BY id",
      query.name, records::appearance_of(query.name));
  while (rows.next()) {
    const PlayerId id = rows.integer();
    std::vector<PlayerId>& ids = rows.integer() != 0 ? exact : alike;
    if (ids.size() < records::NameQuery::most_namesakes) ids.push_back(id);
  }
  const std::vector<PlayerId>& ids = exact.empty() ? alike : exact;
  if (ids.size() != 1) return {.namesakes = ids};
  return find_player(database, records::IdQuery{ids.front()});
}

}  // namespace battisi::store
