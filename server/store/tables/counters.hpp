// What a database counts up, so that no game, player, event or entry gets a number twice.
#pragma once

#include "server/store/sqlite.hpp"

namespace battisi::store {

struct Counters {
  std::int64_t serial = 0;
  std::int64_t import_serial = 0;
  std::int64_t player = 0;
  std::int64_t entry = 0;
  std::int64_t event = 0;
  std::int64_t changes = 0;  // Tells which of a server's databases is the later; see note_change.

  static Counters of(Database& database);
  // For when later numbers may have been given out, and nothing says which. The distance is random,
  // so that two databases made from one copy go on in different places.
  Counters skipped_ahead() const;
  // Lowers none. It counts as a change.
  void raise_in(Database& database) const;
};

// After a migration. A version without events keeps their counter aside.
void take_up_event_counter(Database& database);

// Throws StoreError if the server's row cannot be read.
std::string server_id_of(Database& database);

}  // namespace battisi::store
