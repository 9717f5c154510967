#include "server/store/tables/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "battisi/engine/text.hpp"
#include "server/store/tables/player_rows.hpp"

namespace battisi::store {
namespace {

using records::AuditEntry;
using records::NamedPlayer;

constexpr std::string_view audit_columns =
    "number, time, by_player, by_name, action, player, player_name, other, other_name, game, "
    "detail";

// The column that an older version lacks.
std::vector<std::string> later_audit_columns() { return {"event"}; }

void insert_entry(Database& database, const AuditEntry& entry) {
  Rows row = database.query(
      fmt::format("INSERT INTO audit ({}, event) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  audit_columns),
      std::nullopt, entry.time);
  const auto bind = [&](const std::optional<NamedPlayer>& player) {
    row.bind(player ? std::optional{player->id} : std::nullopt);
    // One who was deleted may still be connected, under their name.
    const bool is_deleted = player && is_deleted_player(database, player->id);
    row.bind(is_deleted ? std::string{records::deleted_name}
             : player   ? std::optional{player->name}
                        : std::nullopt);
  };
  bind(entry.by);
  row.bind(entry.action);
  bind(entry.player);
  bind(entry.other);
  row.bind(entry.game);
  row.bind(entry.detail);
  row.bind(entry.event ? std::optional{number_of(*entry.event)} : std::nullopt);
  row.next();
}

// From the column after its number.
AuditEntry read_entry(std::int64_t number, Rows& row) {
  const auto player = [&]() -> std::optional<NamedPlayer> {
    if (row.skip_if_null(2)) return std::nullopt;
    return NamedPlayer{row.integer(), std::string{row.bytes()}};
  };
  return {number,
          records::Millis{row.integer()},
          player(),
          std::string{row.bytes()},
          player(),
          player(),
          row.optional_text(),
          row.optional_text(),
          row.skip_if_null(1) ? std::nullopt : std::optional{records::EventId{row.integer()}}};
}

// Where it stands as a word, in either case of A to Z.
std::string without_name(std::string text, const std::string& name) {
  const auto is_in_word = [&](std::size_t index) {
    return index < text.size() && std::isalnum(static_cast<unsigned char>(text[index])) != 0;
  };
  const std::string wanted = lower_case(name);
  for (auto start = lower_case(text).find(wanted); start != std::string::npos;) {
    const bool is_word = !is_in_word(start - 1) && !is_in_word(start + wanted.size());
    if (is_word) text.replace(start, wanted.size(), records::deleted_name);
    start = lower_case(text).find(wanted, start + (is_word ? records::deleted_name.size() : 1));
  }
  return text;
}

void blank_in_announcements(Database& database, const std::vector<std::string>& names) {
  std::vector<std::pair<std::int64_t, std::string>> changed;
  for (Rows rows = database.query("SELECT number, detail FROM audit WHERE action = 'announce'");
       rows.next();) {
    const std::int64_t number = rows.integer();
    const std::string_view text = rows.bytes();
    std::string blanked{text};
    for (const std::string& name : names) blanked = without_name(std::move(blanked), name);
    if (blanked != text) changed.emplace_back(number, std::move(blanked));
  }
  for (const auto& [number, text] : changed) {
    database.run("UPDATE audit SET detail = substr(?, 1, ?) WHERE number = ?", text,
                 std::int64_t{protocol::max_announcement_code_points}, number);
  }
}

}  // namespace

void append_to_audit(Database& database, const AuditEntry& entry) {
  insert_entry(database, entry);
  database.run("DELETE FROM audit WHERE number <= last_insert_rowid() - ?",
               records::max_audit_entries);
  for (const auto& player : {entry.by, entry.player, entry.other}) {
    if (player) database.run("UPDATE players SET kept = 1 WHERE id = ?", player->id);
  }
}

records::FoundAudit read_audit(Database& database, const records::AuditQuery& query) {
  records::FoundAudit found;
  Rows rows = database.query(
      fmt::format("SELECT {}, event FROM audit WHERE number < ? ORDER BY number DESC LIMIT ?",
                  audit_columns),
      query.before.value_or(std::numeric_limits<std::int64_t>::max()),
      static_cast<std::int64_t>(query.most));
  while (rows.next()) found.entries.push_back(read_entry(rows.integer(), rows));
  return found;
}

void blank_in_audit(Database& database, records::PlayerId player) {
  blank_in_audit(database, player, every_name_of(database, player));
}

void blank_in_audit(Database& database, records::PlayerId player,
                    const std::vector<std::string>& names) {
  blank_in_announcements(database, names);
  for (const auto& [id, name] :
       {std::pair{"by_player", "by_name"}, std::pair{"player", "player_name"},
        std::pair{"other", "other_name"}}) {
    database.run(fmt::format("UPDATE audit SET {} = ?1 WHERE {} IN"
                             " (SELECT id FROM players WHERE ?2 IN (id, merged_into))",
                             name, id),
                 records::deleted_name, player);
  }
}

void read_audit_rows(Database& database, RowIds::Range range) {
  Rows rows = database.query(
      fmt::format("SELECT {}, {} FROM audit WHERE number BETWEEN ? AND ?", audit_columns,
                  database.readable_columns("audit", later_audit_columns)),
      range.first, range.last);
  const auto is_garbled = [](const std::string& text) { return printable(text) != text; };
  const auto is_no_one = [&](const std::optional<NamedPlayer>& player) {
    return player && (player->id < 1 || is_garbled(player->name));
  };
  while (rows.next()) {
    const AuditEntry entry = read_entry(rows.integer(), rows);
    if (entry.action.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos ||
        std::ranges::any_of(std::array{entry.by, entry.player, entry.other}, is_no_one) ||
        (entry.game && records::parse_game_id(*entry.game) != entry.game) ||
        (entry.event && number_of(*entry.event) < 1) || is_garbled(entry.detail.value_or("")))
      throw damage("an entry is garbled");
  }
}

}  // namespace battisi::store
