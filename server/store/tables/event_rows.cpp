#include "server/store/tables/event_rows.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/lines.hpp"

namespace battisi::store {
namespace {

using records::EventHeader;
using records::EventId;
using records::Millis;
using records::PairingRecord;

constexpr int most_rounds = 10000;
constexpr int most_seeds = 1000000;  // Each latecomer has a higher one, and merges leave gaps.

constexpr std::string_view event_columns =
    "id, name, date, format, rules, base_ms, increment_ms, rounds, games, openings, boards,"
    " no_show_ms, turn_ms, auto_ms, rated, paused, finished";

// The columns that an older version lacks.
std::vector<std::string> later_event_columns() {
  return {"taken_out", "real_boards", "pinned", "caps_unplayed_wins"};
}
std::vector<std::string> later_entrant_columns() { return {"entered_from"}; }
std::vector<std::string> later_pairing_columns() { return {"ruled_by"}; }

std::string readable_event_columns(Database& database) {
  return fmt::format("{}, {}", event_columns,
                     database.readable_columns("events", later_event_columns));
}

template <class T>
T sound(Expected<T> parsed) {
  if (!parsed) throw damage("an event is garbled: " + parsed.error().message);
  return *std::move(parsed);
}

template <Named Enum>
Enum word_in(Rows& row) {
  const auto word = from_name<Enum>(row.bytes());
  if (!word) throw damage("an event holds an unknown word");
  return *word;
}

int number_in(Rows& row, int least, int most) {
  const std::int64_t number = row.integer();
  if (number < least || number > most) throw damage("an event holds a number out of range");
  return static_cast<int>(number);
}

template <class T>
std::optional<T> optional_in(Rows& row) {
  return row.skip_if_null(1) ? std::nullopt : std::optional{static_cast<T>(row.integer())};
}

void put_header(Database& database, const EventHeader& event) {
  std::string openings;
  for (const Position& opening : event.openings) openings += position_text(opening) + '\n';
  database.run(fmt::format("INSERT OR REPLACE INTO events ({}) VALUES"
                           " (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           readable_event_columns(database)),
               number_of(event.id), event.name, event.date, event.format, rules_text(event.rules),
               event.clock.base, event.clock.increment, event.rounds, event.games, openings,
               event.boards, event.no_show, event.turn_limit, event.auto_break, event.rated,
               event.paused, event.finished, joined_lines(event.taken_out), event.real_boards,
               event.pinned, event.caps_unplayed_wins);
}

// Each game has a copy of its event's name.
void rename_in_games(Database& database, const EventHeader& event) {
  if (!database.integer("SELECT 1 FROM events WHERE id = ? AND name != ?", number_of(event.id),
                        event.name))
    return;
  database.run("UPDATE games SET event = ? WHERE id IN (SELECT game FROM pairings WHERE event = ?)",
               event.name, number_of(event.id));
}

EventHeader read_header(Rows& row) {
  EventHeader event{.id = EventId{row.integer()},
                    .name = printable(row.bytes()),
                    .date = printable(row.bytes()),
                    .format = word_in<records::EventFormat>(row),
                    .rules = sound(parse_rules(row.bytes())),
                    .clock = {Millis{row.integer()}, Millis{row.integer()}},
                    .rounds = optional_in<int>(row),
                    .games = number_in(row, 1, protocol::max_games_of_pairing)};
  for (const std::string& opening : split_lines(row.bytes()))
    event.openings.push_back(sound(parse_position(opening)));
  event.boards = optional_in<int>(row);
  event.no_show = Millis{row.integer()};
  event.turn_limit = optional_in<Millis>(row);
  event.auto_break = optional_in<Millis>(row);
  for (bool* flag : {&event.rated, &event.paused, &event.finished}) *flag = row.integer() != 0;
  event.taken_out = split_lines(row.bytes());
  for (bool* flag : {&event.real_boards, &event.pinned, &event.caps_unplayed_wins})
    *flag = row.integer() != 0;
  return event;
}

void put_entrant(Database& database, EventId event, const records::EntrantRecord& entrant) {
  const auto player = records::parse_player_id(entrant.id);
  database.run(
      "INSERT INTO entrants (event, id, player, nodes, seed, membership, entered_in, entered_from)"
      " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (event, id)"
      " DO UPDATE SET nodes = ?4, seed = ?5, membership = ?6, entered_in = ?7",
      number_of(event), entrant.id, player, entrant.nodes, entrant.seed, entrant.membership,
      entrant.entered_in, entrant.entered_from);
  database.run("UPDATE players SET kept = 1 WHERE id = ? AND NOT kept", player);
}

std::vector<records::EntrantRecord> read_entrants(Database& database, std::string_view which,
                                                  const auto&... values) {
  std::vector<records::EntrantRecord> entrants;
  Rows rows = database.query(
      "SELECT entrants.id, coalesce(name, ?), bot, nodes, seed, membership, entered_in, " +
          database.readable_columns("entrants", later_entrant_columns) +
          fmt::format(" FROM entrants LEFT JOIN players ON players.id = player WHERE {}"
                      " ORDER BY entrants.rowid",
                      which),
      records::unknown_name, values...);
  while (rows.next()) {
    auto& entrant = entrants.emplace_back(records::EntrantRecord{
        std::string{rows.bytes()}, std::string{rows.bytes()}, rows.integer() != 0,
        optional_in<std::uint32_t>(rows), number_in(rows, 0, most_seeds),
        word_in<records::Membership>(rows), number_in(rows, 0, most_rounds), rows.integer()});
    const auto level = records::level_of(entrant.id);
    if (level) entrant.name = records::guru_entrant_name(*level);
    if (!level && !records::parse_player_id(entrant.id)) throw damage("an entrant is garbled");
  }
  return entrants;
}

// To `red_halves, blue_halves, unplayed, beads, own_ruling, ruled_by`.
void bind_outcome(Rows& row, const std::optional<records::Outcome>& outcome) {
  const records::Outcome known = outcome.value_or(records::Outcome{});
  row.bind(outcome ? std::optional{known.score.red.halves} : std::nullopt);
  row.bind(known.score.blue.halves);
  row.bind(known.unplayed);
  row.bind(known.beads);
  row.bind(known.own_ruling);
  row.bind(known.ruled_by);
  row.next();
}

void put_pairing(Database& database, EventId event, const PairingRecord& pairing) {
  Rows row = database.query(
      "INSERT OR REPLACE INTO pairings (event, round, board, number, red, blue, game, red_halves,"
      " blue_halves, unplayed, beads, own_ruling, ruled_by)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      number_of(event), pairing.place.round, pairing.place.board, pairing.place.number, pairing.red,
      pairing.blue, pairing.game);
  bind_outcome(row, pairing.outcome);
}

std::string select_pairings(Database& database) {
  return "SELECT round, board, number, red, blue, game, red_halves, blue_halves, unplayed, beads,"
         " own_ruling, " +
         database.readable_columns("pairings", later_pairing_columns) + " FROM pairings ";
}

PairingRecord read_pairing(Rows& row) {
  constexpr int most_halves = 2 * protocol::max_games_of_pairing;
  PairingRecord pairing{{number_in(row, 1, most_rounds), number_in(row, 1, protocol::max_entrants),
                         number_in(row, 1, protocol::max_games_of_pairing + 1)},
                        std::string{row.bytes()},
                        row.optional_text(),
                        row.optional_text()};
  if (row.skip_if_null(0)) return pairing;
  records::Outcome& outcome = pairing.outcome.emplace();
  outcome.score = {{number_in(row, 0, most_halves)}, {number_in(row, 0, most_halves)}};
  if (!row.skip_if_null(1)) outcome.unplayed = word_in<records::Unplayed>(row);
  outcome.beads = number_in(row, -beads_per_side, beads_per_side);
  outcome.own_ruling = row.integer() != 0;
  outcome.ruled_by = row.optional_integer();
  return pairing;
}

std::vector<EventId> ids_in(Rows rows) {
  std::vector<EventId> ids;
  while (rows.next()) ids.push_back(EventId{rows.integer()});
  return ids;
}

std::optional<EventId> first_id_in(Rows rows) {
  return rows.next() ? std::optional{EventId{rows.integer()}} : std::nullopt;
}

}  // namespace

// Writing

void change_event(Database& database, const records::EventChange& change) {
  const std::int64_t event = number_of(change.event);
  if (change.deletes_event) {
    database.run("DELETE FROM pairings WHERE event = ?", event);
    database.run("DELETE FROM entrants WHERE event = ?", event);
    database.run("DELETE FROM events WHERE id = ?", event);
  }
  if (change.header) {
    rename_in_games(database, *change.header);
    put_header(database, *change.header);
    database.run("UPDATE server SET next_event = ?1 + 1 WHERE next_event <= ?1", event);
  }
  for (const records::EntrantId& id : change.dropped_entrants)
    database.run("DELETE FROM entrants WHERE event = ? AND id = ?", event, id);
  for (const auto& entrant : change.entrants) put_entrant(database, change.event, entrant);
  for (const auto& [round, board, number] : change.dropped_pairings) {
    database.run("DELETE FROM pairings WHERE event = ? AND round = ? AND board = ? AND number = ?",
                 event, round, board, number);
  }
  for (const PairingRecord& pairing : change.pairings) put_pairing(database, change.event, pairing);
}

void score_event_game(Database& database, const records::EventGameResult& result) {
  Rows row = database.query(
      "UPDATE pairings SET red_halves = ?3, blue_halves = ?4, unplayed = ?5, beads = ?6,"
      " own_ruling = ?7, ruled_by = ?8 WHERE +event = ?1 AND game = ?2",
      number_of(result.event), result.game);
  bind_outcome(row, result.outcome);
}

void merge_entrants(Database& database, records::PlayerId from, records::PlayerId into) {
  const std::string from_id = records::player_id_text(from);
  const std::string into_id = records::player_id_text(into);
  for (const Side side : both_sides) {
    database.run(fmt::format("UPDATE pairings SET {0} = ? WHERE {0} = ? AND event IN"
                             " (SELECT event FROM entrants WHERE player = ?)",
                             name_of(side)),
                 into_id, from_id, from);
  }
  database.run(
      "UPDATE pairings SET ruled_by = ?2, own_ruling = own_ruling OR ?3 IS red OR ?3 IS blue"
      " WHERE ruled_by IN (?1, ?2)",
      from, into, into_id);
  database.run("UPDATE OR IGNORE entrants SET id = ?, player = ? WHERE player = ?", into_id, into,
               from);
  database.run("DELETE FROM entrants WHERE player = ?", from);
}

void settle_event_games(Database& database) {
  std::vector<std::pair<EventId, records::GameId>> ended;
  for (Rows rows = database.query(
           "SELECT event, game FROM pairings WHERE red_halves IS NULL AND game NOT NULL"
           " AND event IN (SELECT id FROM events WHERE NOT finished) AND NOT EXISTS"
           " (SELECT 1 FROM games WHERE games.id = game AND status != 'finished')");
       rows.next();) {
    const EventId event{rows.integer()};
    ended.emplace_back(event, rows.bytes());
  }
  for (const auto& [event, id] : ended) {
    const auto game = find_game(database, id);
    if (game && game->result && (game->result->reason != Reason::aborted || game->ruling)) {
      score_event_game(database, {event, id, outcome_of(*game)});
    } else {
      database.run("UPDATE pairings SET game = NULL WHERE game = ?", id);
    }
  }
}

// Reading

std::optional<records::EventRecord> find_event(Database& database, EventId id) {
  if (!database.has_table("events")) return std::nullopt;
  Rows header = database.query(
      fmt::format("SELECT {} FROM events WHERE id = ?", readable_event_columns(database)),
      number_of(id));
  if (!header.next()) return std::nullopt;
  records::EventRecord event{read_header(header),
                             read_entrants(database, "event = ?", number_of(id))};
  std::set<std::string_view> entrants;
  for (const records::EntrantRecord& entrant : event.entrants) entrants.insert(entrant.id);
  Rows rows = database.query(
      select_pairings(database) + "WHERE event = ? ORDER BY round, board, number", number_of(id));
  while (rows.next()) {
    PairingRecord pairing = read_pairing(rows);
    // A rescue may have lost an entrant.
    const bool is_whole = entrants.contains(pairing.red) &&
                          (pairing.blue ? entrants.contains(*pairing.blue) : !!pairing.outcome);
    if (is_whole) event.pairings.push_back(std::move(pairing));
  }
  if (const auto wrong = contradiction_in(event))
    throw damage(fmt::format("in the event {}, {}", event_id_text(id), *wrong));
  return event;
}

records::FoundEventBriefs list_events(Database& database, const records::EventListQuery& query) {
  records::FoundEventBriefs found;
  if (!database.has_table("events")) return found;
  Rows rows = database.query(
      fmt::format("SELECT {}, (SELECT max(round) FROM pairings WHERE event = events.id),"
                  " (SELECT count(*) FROM entrants WHERE event = events.id) FROM events"
                  " WHERE id < ?1 AND (?2 IS NULL OR appearance_of(name) = ?2)"
                  " AND (?3 IS NULL OR id IN (SELECT event FROM entrants WHERE player = ?3))"
                  " {} ORDER BY id DESC",
                  readable_event_columns(database), query.only_pinned ? "AND pinned" : ""),
      query.before.value_or(std::numeric_limits<std::int64_t>::max()),
      query.name ? std::optional{records::appearance_of(*query.name)} : std::nullopt,
      query.entrant);
  while (found.events.size() < query.most && rows.next()) {
    found.events.push_back(
        {read_header(rows), static_cast<int>(rows.integer()), static_cast<int>(rows.integer())});
  }
  return found;
}

std::optional<EventId> unfinished_event_of(Database& database, records::PlayerId player) {
  if (!database.has_table("events")) return std::nullopt;
  return first_id_in(
      database.query("SELECT event FROM entrants JOIN events ON events.id = event WHERE player = ? "
                     "AND NOT finished",
                     player));
}

std::optional<EventId> unfinished_event_of(Database& database, const records::GameId& game) {
  if (!database.has_table("events")) return std::nullopt;
  return first_id_in(database.query(
      "SELECT event FROM pairings JOIN events ON id = event WHERE game = ? AND NOT finished",
      game));
}

void read_event_rows(Database& database, RowIds::Range range) {
  Rows rows = database.query(fmt::format("SELECT {} FROM events WHERE id BETWEEN ? AND ?",
                                         readable_event_columns(database)),
                             range.first, range.last);
  while (rows.next()) {
    if (const auto wrong = records::contradiction_in(records::EventRecord{read_header(rows)}))
      throw damage(std::string{*wrong});
  }
}

void read_entrant_rows(Database& database, RowIds::Range range) {
  read_entrants(database, "entrants.rowid BETWEEN ? AND ?", range.first, range.last);
}

void read_pairing_rows(Database& database, RowIds::Range range) {
  Rows rows = database.query(select_pairings(database) + "WHERE rowid BETWEEN ? AND ?", range.first,
                             range.last);
  while (rows.next()) read_pairing(rows);
}

std::vector<EventId> unfinished_events(Database& database) {
  return ids_in(database.query("SELECT id FROM events WHERE NOT finished ORDER BY id"));
}

records::FoundEvents shared_events(Database& database, const records::SharedEventsQuery& query) {
  records::FoundEvents found;
  for (const EventId id :
       ids_in(database.query("SELECT event FROM entrants WHERE player = ? INTERSECT"
                             " SELECT event FROM entrants WHERE player = ?",
                             query.one, query.another))) {
    if (auto event = find_event(database, id)) found.events.push_back(*std::move(event));
  }
  return found;
}

}  // namespace battisi::store
