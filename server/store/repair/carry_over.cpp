#include "server/store/repair/carry_over.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "battisi/engine/text.hpp"
#include "server/store/edit/deletion.hpp"
#include "server/store/tables/audit.hpp"
#include "server/store/tables/counters.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

using records::AuditEntry;
using records::PlayerId;

// The columns of `players` that let someone in, for as long as they are not replaced.
constexpr auto secret_columns = words("token", "next_token", "card", "card_token", "lent_token");

struct PlayerAccess {
  std::string name;
  std::optional<PlayerId> merged_into;
  bool is_organiser = false;
  bool is_banned = false;
  std::array<std::optional<std::string>, secret_columns.size()> secrets;

  bool has_token() const { return secrets.front().has_value(); }
};

struct PhoneRow {
  std::string phone;
  PlayerId player = 0;
  std::optional<std::string> token;
};

namespace {

std::map<PlayerId, PlayerAccess> read_access(Database& database, RowIds::Range range,
                                             RowIds& unreadable) {
  const auto columns = [] {
    std::vector<std::string> names{"name", "merged_into", "organiser", "banned"};
    names.insert(names.end(), secret_columns.begin(), secret_columns.end());
    return names;
  };
  std::map<PlayerId, PlayerAccess> players;
  const auto take = [&](PlayerId id, Rows& row) {
    PlayerAccess& player = players[id] = {std::string{row.bytes()}, row.optional_integer(),
                                          row.integer() != 0, row.integer() != 0};
    for (auto& secret : player.secrets) secret = row.optional_text();
  };
  walk_rows(database,
            "SELECT id, " + database.readable_columns("players", columns) +
                " FROM players WHERE id BETWEEN ?1 AND ?2 ORDER BY id",
            range, take, unreadable);
  return players;
}

// An imported game has no players whose deletion would show.
BySide<std::vector<records::GameId>> read_blanked_seats(Database& database, RowIds& unreadable) {
  BySide<std::vector<records::GameId>> games;
  const auto take = [&](std::int64_t /*entry*/, Rows& row) {
    const records::GameId id{row.bytes()};
    for (const Side side : both_sides) {
      if (row.bytes() == records::deleted_name) games[side].push_back(id);
    }
  };
  walk_rows(database,
            "SELECT entry, id, red_name, blue_name FROM games WHERE entry BETWEEN ?1 AND ?2"
            " AND +origin NOT NULL ORDER BY entry",
            {1, last_entry(database)}, take, unreadable);
  return games;
}

// Whoever took themselves off a phone stays off it.
void replace_phones(Database& copy, const std::vector<PhoneRow>& phones) {
  copy.run("DELETE FROM phones");
  for (const auto& [phone, player, token] : phones) {
    copy.run("INSERT OR IGNORE INTO phones SELECT ?, id, ? FROM players WHERE id = ?", phone, token,
             player);
  }
}

std::vector<AuditEntry> whole_audit(Database& database) {
  if (!database.has_table("events")) return {};  // It has no list, or one of an older form.
  return read_audit(database, {.most = records::max_audit_entries}).entries;
}

auto key_of(const AuditEntry& entry) {
  return std::tuple{entry.time, entry.action, entry.player ? entry.player->id : 0};
}

}  // namespace

// A witness may also be older than the copy, or have been restored itself. Then a difference counts
// only where its audit list tells of it.
struct CarryOver::Testimony {
  bool is_later = false;
  bool was_restored = false;
  std::map<PlayerId, std::set<std::string>> actions_on;  // Those that the copy lacks.
  std::string pin;
  bool is_door_open = true;
  std::map<PlayerId, PlayerAccess> players;
  std::vector<PhoneRow> phones;
  std::vector<records::GameId> deleted_games;
  BySide<std::vector<records::GameId>> blanked_seats;

  // Themselves, unless they were merged.
  PlayerId survivor_of(PlayerId id) const {
    const PlayerId into = players.at(id).merged_into.value_or(id);
    return players.contains(into) ? into : id;
  }
  bool lists(PlayerId id, const std::string& action) const {
    const auto found = actions_on.find(id);
    return found != actions_on.end() && found->second.contains(action);
  }
  bool tells_of(PlayerId id, const std::string& action) const {
    return (is_later && !was_restored) || lists(id, action);
  }
  bool is_deleted(PlayerId id) const {
    const PlayerAccess& player = players.at(survivor_of(id));
    return !player.has_token() && !player.merged_into;
  }

  void yield_to(Database& successor) {
    RowIds unreadable;
    std::vector<PlayerId> undeleted;
    for (const auto& [id, now] : read_access(successor, {1, last_player(successor)}, unreadable)) {
      const auto found = players.find(id);
      if (found == players.end()) continue;
      found->second.is_banned &= now.is_banned;
      found->second.is_organiser |= now.is_organiser;
      if (is_deleted(id) && (now.has_token() || now.merged_into)) undeleted.push_back(id);
    }
    for (const PlayerId id : undeleted) players.erase(id);
    const auto is_there = [&](const records::GameId& id) {
      return successor.integer("SELECT 1 FROM games WHERE id = ?", id).has_value();
    };
    std::erase_if(deleted_games, is_there);
    for (const Side side : both_sides) std::erase_if(blanked_seats[side], is_there);
    is_door_open = true;  // The successor knows whether it is still closed.
  }
};

CarryOver::CarryOver(Database& copy, Deletions deletions, records::Millis now)
    : copy_(copy), deletions_(deletions), now_(now), changes_(Counters::of(copy).changes) {
  const std::vector<AuditEntry> entries = whole_audit(copy);
  for (const AuditEntry& entry : entries) known_entries_.insert(key_of(entry));
  if (!entries.empty()) first_entry_ = entries.back().number;
}

void CarryOver::read_entries(Database& witness, Testimony& told) {
  std::vector<AuditEntry> entries = whole_audit(witness);
  std::ranges::reverse(entries);
  for (AuditEntry& entry : entries) {
    last_entry_ = std::max(last_entry_, entry.number);
    if (entry.number < first_entry_ || known_entries_.contains(key_of(entry))) continue;
    if (entry.action == "restore") told.was_restored = true;
    if (!entry.player) continue;
    told.actions_on[entry.player->id].insert(entry.action);
    later_entries_.push_back(std::move(entry));
  }
}

bool CarryOver::take_from(Database& witness, Database* successor) {
  Testimony told;
  RowIds unreadable;
  bool is_whole = true;
  const auto read = [&](const auto& part) {
    try {
      part();
    } catch (const StoreError&) {
      is_whole = false;
    }
  };
  read([&] {
    told.is_later = Counters::of(witness).changes > changes_;
    const auto columns = [] { return std::vector<std::string>{"pin", "door_open"}; };
    Rows row =
        witness.query("SELECT " + witness.readable_columns("server", columns) + " FROM server");
    row.next();
    told.pin = row.bytes();
    told.is_door_open = row.optional_integer() != 0;
  });
  read([&] { read_entries(witness, told); });
  read([&] { told.players = read_access(witness, {1, last_player(witness)}, unreadable); });
  read([&] { told.blanked_seats = read_blanked_seats(witness, unreadable); });
  read([&] {
    for (Rows rows = witness.query("SELECT id FROM deleted_games"); rows.next();)
      told.deleted_games.emplace_back(rows.bytes());
  });
  read([&] {
    if (!witness.has_table("phones")) return;
    for (Rows rows = witness.query("SELECT phone, player, token FROM phones ORDER BY rowid");
         rows.next();)
      told.phones.push_back({std::string{rows.bytes()}, rows.integer(), rows.optional_text()});
  });
  if (successor != nullptr && damage_in([&] { told.yield_to(*successor); })) return false;

  Transaction transaction{copy_, Access::write};
  if (told.is_later && !told.pin.empty()) {
    carried_.has_new_pin |= copy_.run("UPDATE server SET pin = ?1 WHERE pin != ?1", told.pin) > 0;
    copy_.run("UPDATE server SET door_open = door_open AND ?", told.is_door_open);
  }
  for (const auto& [id, player] : told.players) {
    if (!told.is_deleted(id)) {
      take_player(id, told);
    } else if (deletions_ == Deletions::are_undone) {
      take_undeleted_player(id, told);
    }
  }
  // A merge may have handed a card on, and it goes back to its first owner.
  for (const auto& [id, player] : told.players) {
    if (!player.merged_into) continue;
    for (const char* column : {"card", "card_token"}) {
      copy_.run(fmt::format("UPDATE players SET {0} = NULL WHERE id = ? AND {0} ="
                            " (SELECT {0} FROM players WHERE id = ? AND merged_into IS NULL)",
                            column),
                player.merged_into, id);
    }
  }
  if (told.is_later) replace_phones(copy_, told.phones);
  transaction.commit();
  if (deletions_ == Deletions::stay) take_deletions(told);
  return is_whole && unreadable.empty();
}

void CarryOver::keep_ban(PlayerId id) {
  if (copy_.run("UPDATE players SET banned = 1, kept = 1, organiser = 0 WHERE id = ?"
                " AND NOT banned AND token NOT NULL AND merged_into IS NULL",
                id) > 0)
    carried_.banned.insert(id);
}

void CarryOver::keep_revocation(PlayerId id) {
  if (copy_.run("UPDATE players SET organiser = 0 WHERE id = ? AND organiser", id) > 0)
    carried_.without_role.insert(id);
}

// The deletion took their role and secrets, so only the audit list tells what they had lost before.
void CarryOver::take_undeleted_player(PlayerId id, const Testimony& told) {
  const PlayerId survivor = told.survivor_of(id);
  const auto befell = [&](const char* action) {
    return told.lists(id, action) || told.lists(survivor, action);
  };
  if (told.players.at(survivor).is_banned && told.tells_of(survivor, "ban")) keep_ban(id);
  if (befell("revoke")) keep_revocation(id);
  if (!befell("new_card") && !befell("code") && !befell("step_down")) return;
  if (copy_.run(
          "UPDATE players SET token = lower(hex(randomblob(16))), next_token = NULL,"
          " card = NULL, card_token = NULL, lent_token = NULL WHERE id = ? AND token NOT NULL",
          id) > 0)
    carried_.with_new_secrets.insert(id);
}

// A merge is undone, but what befell the survivor holds for both.
void CarryOver::take_player(PlayerId id, const Testimony& told) {
  const PlayerAccess& now = told.players.at(id);
  const PlayerId survivor_id = told.survivor_of(id);
  const PlayerAccess& survivor = told.players.at(survivor_id);
  if (survivor.is_banned && told.tells_of(survivor_id, "ban")) {
    // Someone who came after the copy was made would otherwise be a newcomer again.
    if (!now.merged_into) {
      copy_.run(
          "INSERT OR IGNORE INTO players (id, name, appearance, token)"
          " VALUES (?1, ?2, appearance_of(?2), ?3)",
          id, printable(now.name), now.secrets.front());
    }
    keep_ban(id);
  }
  if (!survivor.is_organiser && told.tells_of(survivor_id, "revoke")) keep_revocation(id);

  if (!told.is_later && !told.actions_on.contains(survivor_id)) return;
  RowIds unreadable;
  const auto found = read_access(copy_, {id, id}, unreadable);
  if (found.empty()) return;
  const PlayerAccess& then = found.begin()->second;
  if (!then.has_token()) return;
  for (std::size_t index = 0; index < secret_columns.size(); ++index) {
    if (now.secrets.at(index) == then.secrets.at(index)) continue;
    copy_.run(
        fmt::format("UPDATE OR IGNORE players SET {} = ? WHERE id = ?", secret_columns.at(index)),
        now.secrets.at(index), id);
    if (then.secrets.at(index)) carried_.with_new_secrets.insert(id);
  }
  // Without any token they would count as deleted.
  if (!now.has_token() && !then.merged_into)
    copy_.run("UPDATE players SET token = lower(hex(randomblob(16))) WHERE id = ?", id);
}

void CarryOver::take_deletions(const Testimony& told) {
  // An unfinished event refuses to lose a player or a game, but these are gone already.
  copy_.run("UPDATE events SET finished = -1 WHERE NOT finished");
  Deletion deletion{copy_};
  const Editor editor = [&](const Edit& edit) {
    has_deleted_ = true;
    return apply_edit(copy_, edit, Writer::command);
  };
  for (const records::GameId& id : told.deleted_games) {
    if (copy_.integer("SELECT 1 FROM games WHERE id = ?", id)) {
      deletion.delete_game(id, editor);
      carried_.deleted_games.insert(id);
    }
    copy_.run("INSERT OR IGNORE INTO deleted_games VALUES (?)", id);
  }
  for (const auto& [id, access] : told.players) {
    const auto player = told.is_deleted(id) ? deletion.find_player(id) : std::nullopt;
    if (!player) continue;
    deletion.delete_player(*player, now_, editor);
    carried_.deleted_players.insert(id);
    copy_.run(
        "UPDATE entrants SET membership = 'removed' WHERE player = ?"
        " AND event IN (SELECT id FROM events WHERE finished = -1)",
        id);
  }
  copy_.run("UPDATE events SET finished = 0 WHERE finished = -1");
  for (const Side side : both_sides) {
    const std::string sql = fmt::format(
        "UPDATE games SET {0}_name = ?1 WHERE id = ?2 AND {0}_name != ?1", name_of(side));
    for (const records::GameId& id : told.blanked_seats[side])
      has_deleted_ |= copy_.run(sql, records::deleted_name, id) > 0;
  }
}

Carried CarryOver::finish() && {
  copy_.script(
      "UPDATE server SET organiser_key = NULL;"
      "UPDATE players SET code = NULL, code_replaces_token = 0 WHERE code NOT NULL");
  // The detail tells a rescue that the numbers skipped here are no loss.
  const std::int64_t last_kept = copy_.integer("SELECT max(number) FROM audit").value_or(0);
  append_to_audit(copy_, {.time = now_, .action = "restore", .detail = std::to_string(last_kept)});
  copy_.run(
      "UPDATE audit SET number = max(number, ? + 1) WHERE number = (SELECT max(number) FROM audit)",
      last_entry_);
  // A rescue goes by the list, so it must tell of what was carried over, and of nothing else.
  for (const AuditEntry& entry : later_entries_) {
    const PlayerId id = entry.player->id;
    const bool stands = (entry.action == "ban" && carried_.banned.contains(id)) ||
                        (entry.action == "revoke" && carried_.without_role.contains(id));
    if (stands && known_entries_.insert(key_of(entry)).second) append_to_audit(copy_, entry);
  }
  if (has_deleted_) copy_.script("VACUUM");  // Its free space may hold what was deleted.
  return std::move(carried_);
}

}  // namespace battisi::store
