#include "server/store/query/listing.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>
#include <unordered_map>

#include "server/records/name_search.hpp"
#include "server/store/tables/game_rows.hpp"

namespace battisi::store {
namespace {

using Entries = std::set<std::int64_t, std::greater<>>;

// One query with ORs would sort every match. Each of these reads the end of one index range.
void add_newest(Database& database, const records::ListQuery& query, std::string_view status,
                Entries& entries) {
  constexpr std::string_view not_anothers_challenge =
      " AND (kept_for IS NULL OR ?3 IN (red_player, blue_player))";
  const bool hides_challenges =
      status == name_of(records::Status::waiting) && !query.every_unfinished;
  const auto add = [&](std::string_view index, std::string_view where) {
    Rows rows = database.query(
        fmt::format("SELECT entry FROM games INDEXED BY {} WHERE status = ?1 AND entry < ?2 AND {}"
                    "{} ORDER BY entry DESC LIMIT ?5",
                    index, where, hides_challenges ? not_anothers_challenge : ""),
        status, query.before_entry.value_or(std::numeric_limits<std::int64_t>::max()), query.viewer,
        query.player, static_cast<std::int64_t>(query.most));
    while (rows.next()) entries.insert(rows.integer());
  };
  if (query.every_unfinished) {
    if (status == name_of(records::Status::finished)) return;
    add("games_by_status", "listed = 0");
    add("games_by_status", "listed = 1");
    return;
  }
  if (query.player) {
    add("games_by_red", "listed = 1 AND red_player = ?4");
    add("games_by_blue", "listed = 1 AND blue_player = ?4");
  } else {
    add("games_by_status", "listed = 1");
  }
  if (query.player.value_or(query.viewer) == query.viewer) {
    add("games_by_red", "listed = 0 AND NOT practice AND red_player = ?3");
    add("games_by_blue", "listed = 0 AND NOT practice AND blue_player = ?3");
  } else {
    add("hidden_games", "NOT listed AND NOT practice AND red_player = ?3 AND blue_player = ?4");
    add("hidden_games", "NOT listed AND NOT practice AND red_player = ?4 AND blue_player = ?3");
  }
}

// Few names fill an archive, so each is folded once.
class NameMatcher {
 public:
  using Words = records::NameSearch::Words;

  explicit NameMatcher(const records::NameSearch& search) : search_(search) {}

  Words words_in(std::string_view name) {
    if (const auto known = known_.find(name_.assign(name)); known != known_.end())
      return known->second;
    const Words found = search_.words_in_name(name);
    if (known_.size() < most_known) known_.emplace(name, found);
    return found;
  }

 private:
  static constexpr std::size_t most_known = 10000;

  const records::NameSearch& search_;
  std::string name_;  // Its memory is reused for each lookup.
  std::unordered_map<std::string, Words> known_;
};

// Gives the oldest entry that it could have found.
std::int64_t add_named(Database& database, const records::ListQuery& query, Entries& entries) {
  const std::int64_t end =
      std::min(query.before_entry.value_or(std::numeric_limits<std::int64_t>::max()),
               database.integer("SELECT max(entry) + 1 FROM games").value_or(1));
  const std::int64_t begin = std::max(end, most_entries_searched + 1) - most_entries_searched;
  const records::NameSearch& search = *query.name;
  // The index lacks the levels, so they are read only where they can matter.
  Rows rows = database.query(
      "SELECT entry, red_name, CASE WHEN ?6 AND red_player IS NULL THEN red_level END,"
      " blue_name, CASE WHEN ?6 AND blue_player IS NULL THEN blue_level END FROM games INDEXED BY "
      "names_in_games"
      " WHERE entry >= ?1 AND entry < ?2 AND (?3 IS NULL OR status = ?3)"
      " AND (listed AND (status != 'waiting' OR kept_for IS NULL)"
      " OR NOT practice AND ?4 IN (red_player, blue_player))"
      " AND (?5 IS NULL OR ?5 IN (red_player, blue_player)) ORDER BY entry DESC",
      begin, end, query.status ? std::optional{name_of(*query.status)} : std::nullopt, query.viewer,
      query.player, search.needs_levels());
  NameMatcher matcher{search};
  while (entries.size() < query.most && rows.next()) {
    const std::int64_t entry = rows.integer();
    NameMatcher::Words found;
    for ([[maybe_unused]] const Side side : both_sides) {
      found |= matcher.words_in(rows.bytes());
      found |= search.words_in_level(rows.bytes());
    }
    if (search.is_met_by(found)) entries.insert(entry);
  }
  return begin;
}

}  // namespace

records::FoundList list_games(Database& database, records::ListQuery query,
                              std::optional<std::string>& damage_met) {
  constexpr int most_rounds = 100;  // Only damaged games make a second one.
  const auto go_round = [&](const auto& work) {
    auto failure = damage_in(work);
    if (!damage_met) damage_met = std::move(failure);
  };
  records::FoundList found;
  std::int64_t searched_from = 1;
  for (int round = 0; round < most_rounds; ++round) {
    Entries entries;
    if (query.name) go_round([&] { searched_from = add_named(database, query, entries); });
    for (const std::string_view status : all_names<records::Status>) {
      if (!query.name && (!query.status || name_of(*query.status) == status))
        go_round([&] { add_newest(database, query, status, entries); });
    }
    std::size_t looked_at = 0;
    for (auto entry = entries.begin(); entry != entries.end() && looked_at < query.most;
         ++entry, ++looked_at) {
      query.before_entry = *entry;
      go_round([&] {
        auto game = find_game(database, *entry);
        if (!game) throw damage("an index names a game that is not there");
        const auto ply = static_cast<int>(std::exchange(game->actions, {}).size());
        found.games.push_back({*entry, *std::move(game), ply});
      });
      if (found.games.size() == query.most) return found;
    }
    if (looked_at < query.most) break;
  }
  if (searched_from > 1) found.unsearched_before = searched_from;
  return found;
}

}  // namespace battisi::store
