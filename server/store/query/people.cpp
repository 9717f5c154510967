#include "server/store/query/people.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "server/store/tables/player_rows.hpp"

namespace battisi::store {
namespace {

using records::FoundPeople;
using records::PlayerId;

constexpr std::string_view is_present = "token NOT NULL AND merged_into IS NULL";

// Those whose names a rescue has lost are not twins for that.
std::string twins_sql(std::string_view columns) {
  return fmt::format(
      "(SELECT {} FROM players AS twin WHERE appearance = players.appearance AND {}"
      " AND NOT banned AND NOT players.banned AND name != '{}')",
      columns, is_present, records::unknown_name);
}

// `range` takes ?6 and ?7, and gives the order.
void add_people(Database& database, const records::PeopleQuery& query, std::string_view range,
                PlayerId first, PlayerId last, FoundPeople& found) {
  Rows rows = database.query(
      fmt::format("SELECT {}, CASE WHEN ?4 THEN {} END FROM players WHERE {}"
                  " AND (?1 IS NULL OR instr(coalesce(appearance, appearance_of(name)), ?1))"
                  " AND (?2 OR NOT banned) AND (NOT ?3 OR organiser OR banned OR added)"
                  " AND (NOT ?4 OR {} > 1) AND (?5 IS NULL OR id != ?5 AND id IN"
                  " (SELECT player FROM phones WHERE phone IN"
                  " (SELECT phone FROM phones WHERE player = ?5))) AND {}",
                  player_columns, twins_sql("min(id)"), is_present, twins_sql("count(*)"), range),
      query.name, query.with_banned, query.only_kept, query.only_twins, query.phone_of, first,
      last);
  while (found.players.size() < query.most && rows.next()) {
    records::PlayerRecord player = read_player(rows);
    if (query.among && !std::ranges::binary_search(*query.among, player.id)) continue;
    if (const auto oldest = rows.optional_integer(); oldest && oldest != player.id)
      found.twin_of[player.id] = *oldest;
    found.players.push_back(std::move(player));
  }
}

}  // namespace

FoundPeople find_people(Database& database, const records::PeopleQuery& query) {
  constexpr std::string_view by_id = "id BETWEEN ?6 AND ?7 ORDER BY id DESC";
  constexpr std::string_view by_name =
      "(appearance, id) > (coalesce((SELECT appearance FROM players WHERE id = ?6), ''), ?7)"
      " ORDER BY appearance, id";
  FoundPeople found;
  const PlayerId end = query.before.value_or(std::numeric_limits<PlayerId>::max());
  if (query.by_name) {
    add_people(database, query, by_name, end, end, found);
  } else if (query.among) {
    for (auto id = query.among->rbegin();
         id != query.among->rend() && found.players.size() < query.most; ++id) {
      if (*id < end) add_people(database, query, by_id, *id, *id, found);
    }
  } else if (end > 1) {
    add_people(database, query, by_id, 1, end - 1, found);
  }
  return found;
}

FoundPeople find_people(Database& database, const records::NamesakesQuery& query) {
  const std::string sql = fmt::format(
      "SELECT {} FROM players WHERE appearance = ? AND {} ORDER BY organiser DESC, id LIMIT {}",
      player_columns, is_present, records::NameQuery::most_namesakes);
  FoundPeople found;
  for (const std::string& name : query.names) {
    for (Rows rows = database.query(sql, name); rows.next();)
      found.players.push_back(read_player(rows));
  }
  return found;
}

FoundPeople find_people(Database& database, const records::PhoneQuery& query) {
  FoundPeople found;
  Rows rows = database.query(
      "SELECT token FROM phones WHERE phone = ? AND token NOT NULL ORDER BY rowid DESC",
      query.phone);
  while (rows.next()) {
    if (auto player = find_player(database, records::PlayerQuery{std::string{rows.bytes()}}).player)
      found.players.push_back(*std::move(player));
  }
  return found;
}

FoundPeople find_people(Database& database, const records::WithoutGamesQuery& query) {
  Rows row = database.query(
      fmt::format("SELECT {} FROM players WHERE id = ?1 AND {}"
                  " AND NOT EXISTS (SELECT 1 FROM games WHERE red_player = ?1)"
                  " AND NOT EXISTS (SELECT 1 FROM games WHERE blue_player = ?1)"
                  " AND NOT EXISTS (SELECT 1 FROM entrants JOIN events ON events.id = event"
                  "  WHERE player = ?1"
                  "  AND (finished OR EXISTS (SELECT 1 FROM pairings WHERE event = events.id)))"
                  " AND NOT EXISTS (SELECT 1 FROM ledger WHERE ?1 IN (red, blue))",
                  player_columns, is_present),
      query.player);
  return row.next() ? FoundPeople{{read_player(row)}} : FoundPeople{};
}

std::vector<records::PlayerRecord> ladder_players(Database& database,
                                                  const std::vector<PlayerId>& among) {
  const std::string sql =
      fmt::format("SELECT name, bot FROM players WHERE id = ? AND {} AND NOT banned", is_present);
  std::vector<records::PlayerRecord> players;
  for (const PlayerId id : among) {
    if (Rows row = database.query(sql, id); row.next())
      players.push_back({.id = id, .name = std::string{row.bytes()}, .is_bot = row.integer() != 0});
  }
  return players;
}

}  // namespace battisi::store
