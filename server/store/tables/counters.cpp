#include "server/store/tables/counters.hpp"

#include <algorithm>
#include <random>

#include "server/records/game_id.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {
namespace {

void raise_sequence(Database& database, std::string_view name, std::int64_t least) {
  if (database.run("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", least, name) == 0)
    database.run("INSERT INTO sqlite_sequence VALUES (?, ?)", name, least);
}

constexpr std::string_view event_counter_aside =
    "SELECT seq FROM sqlite_sequence WHERE name = 'next_event'";

}  // namespace

Counters Counters::of(Database& database) {
  const std::int64_t entry = first_readable(
      database,
      {"SELECT seq FROM sqlite_sequence WHERE name = 'games'", "SELECT max(entry) FROM games"});
  std::int64_t event = 0;
  damage_in([&] { event = database.integer(event_counter_aside).value_or(0); });
  if (database.has_table("events"))
    event = std::max(event, database.integer("SELECT next_event FROM server").value_or(0));
  Rows row =
      database.query("SELECT next_serial, next_import_serial, next_player, probes FROM server");
  if (!row.next()) throw damage("the server's own row is missing");
  return {row.integer(), row.integer(), row.integer(), entry, event, row.integer()};
}

Counters Counters::skipped_ahead() const {
  constexpr std::int64_t least = 1'000'000;
  std::random_device source;
  const std::int64_t distance =
      std::uniform_int_distribution<std::int64_t>{least, 4 * least}(source);
  const auto ahead = [&](std::int64_t from, std::int64_t end) {
    return from + std::min(distance, (end - from) / 4);
  };
  // People type an event's id, and a club has few.
  const std::int64_t events = distance / 1000;
  // Entries are no one's id, and a walk through the archive pays for every gap in them.
  return {ahead(serial, records::first_import_serial),
          ahead(import_serial, records::serial_count),
          player + distance,
          entry,
          event + events,
          changes};
}

void Counters::raise_in(Database& database) const {
  database.run(
      "UPDATE server SET next_serial = max(next_serial, ?), next_import_serial ="
      " max(next_import_serial, ?), next_player = max(next_player, ?),"
      " probes = max(probes, ?) + 1",
      serial, import_serial, player, changes);
  raise_sequence(database, "games", entry);
  if (database.has_table("events")) {
    database.run("UPDATE server SET next_event = max(next_event, ?)", event);
  } else {
    raise_sequence(database, "next_event", event);
  }
}

void take_up_event_counter(Database& database) {
  if (const auto next = database.integer(event_counter_aside))
    database.run("UPDATE server SET next_event = ?1 WHERE next_event < ?1", next);
}

std::string server_id_of(Database& database) {
  Rows row = database.query("SELECT id FROM server WHERE length(id) = 16 AND length(pin) = 4");
  if (!row.next()) throw damage("the server's own row is missing or garbled");
  return std::string{row.bytes()};
}

}  // namespace battisi::store
