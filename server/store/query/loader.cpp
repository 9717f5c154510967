#include "server/store/query/loader.hpp"

#include <fmt/core.h>

#include <set>

#include "server/store/query/listing.hpp"
#include "server/store/query/people.hpp"
#include "server/store/tables/audit.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/ledger_rows.hpp"
#include "server/store/tables/loss_rows.hpp"
#include "server/store/tables/player_rows.hpp"

namespace battisi::store {

Database open_reader(const std::filesystem::path& file) {
  Database database{file, Access::read};
  database.script("PRAGMA cache_size = -256; PRAGMA temp_store = MEMORY");
  database.integer("PRAGMA user_version");  // It opens its side files while there are descriptors.
  return database;
}

void Loader::note_damage(std::optional<std::string> what) {
  if (!damage_) damage_ = std::move(what);
}

// A game in play is in the referee's memory, so the journal need not be read.
records::Found Loader::load(const records::Query& query) {
  const Transaction snapshot{database_, Access::read};
  try {
    return std::visit([this](const auto& asked) -> records::Found { return find(asked); }, query);
  } catch (const StoreError& error) {
    if (error.is_damage()) note_damage(error.what());
    throw;
  }
}

records::FoundGame Loader::find(const records::GameQuery& query) {
  return {find_game(database_, query.game)};
}

records::FoundList Loader::find(const records::ListQuery& query) {
  return list_games(database_, query, damage_);
}

records::FoundGameIds Loader::find(const records::HiddenGamesQuery& query) {
  records::FoundGameIds found;
  for (const records::GameId& id : query.among) {
    if (database_.integer("SELECT 1 FROM games WHERE id = ?1 AND NOT listed"
                          " AND red_player IS NOT ?2 AND blue_player IS NOT ?2",
                          id, query.viewer))
      found.games.push_back(id);
  }
  return found;
}

records::FoundAudit Loader::find(const records::AuditQuery& query) {
  return read_audit(database_, query);
}

records::FoundEvents Loader::find(const records::EventQuery& query) {
  records::FoundEvents found;
  if (auto event = find_event(database_, query.event)) found.events.push_back(*std::move(event));
  return found;
}

records::FoundEvents Loader::find(const records::SharedEventsQuery& query) {
  return shared_events(database_, query);
}

records::FoundEventBriefs Loader::find(const records::EventListQuery& query) {
  return list_events(database_, query);
}

records::FoundLedger Loader::find(const records::LedgerQuery& query) {
  return read_ledger(database_, query);
}

protocol::LossesPage Loader::find(const records::LossesQuery& query) {
  return losses_page(database_, query.after);
}

template <class AboutPlayers>
typename AboutPlayers::Answer Loader::find(const AboutPlayers& query) {
  if constexpr (std::is_same_v<typename AboutPlayers::Answer, records::FoundPeople>) {
    return find_people(database_, query);
  } else {
    records::FoundPlayer found = find_player(database_, query);
    if (found.player) add_games(found);
    return found;
  }
}

// A damaged game keeps nobody out.
void Loader::add_games(records::FoundPlayer& found) {
  Rows row = database_.query("SELECT last_game FROM players WHERE id = ?", found.player->id);
  if (const auto last_game = row.next() ? row.optional_text() : std::nullopt)
    note_damage(damage_in([&] { found.latest_finished = find_game(database_, *last_game); }));
  std::set<std::int64_t> entries;
  for (const Side side : both_sides) {
    Rows rows = database_.query(fmt::format("SELECT entry FROM games WHERE {}_player = ? AND "
                                            "status IN ('waiting', 'playing', 'paused')",
                                            name_of(side)),
                                found.player->id);
    note_damage(damage_in([&] {
      while (rows.next()) entries.insert(rows.integer());
    }));
  }
  for (const std::int64_t entry : entries) {
    note_damage(damage_in([&] {
      if (auto game = find_game(database_, entry)) found.unfinished.push_back(*std::move(game));
    }));
  }
}

}  // namespace battisi::store
