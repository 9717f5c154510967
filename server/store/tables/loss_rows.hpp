// The `losses` table: what a rescue could not rebuild. A later one may find it in a backup.
#pragma once

#include "server/records/event_records.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

enum class LossKind : std::uint8_t {
  game,
  moves,   // A game's last ones.
  doubt,   // A row and its index disagreed, and nothing said which was right.
  player,  // Their token.
  name,
  role,  // Or ban, or merge.
  event,
  entrant,
  pairing,
  rating,
  log,
  identity,  // The server's id and PIN.
  pin,
  key,
  rows,    // Of the table in `detail`.
  folder,  // The backups in `detail` were out of reach.
};
constexpr auto names_of(LossKind) {
  return words("game", "moves", "doubt", "player", "name", "role", "event", "entrant", "pairing",
               "rating", "log", "identity", "pin", "key", "rows", "folder");
}

struct Loss {
  LossKind kind = LossKind::rows;
  RowIds::Range rows;  // Where it was in its table.
  // As much as is known of what it was.
  std::optional<records::EventId> event;
  std::optional<records::Slot> slot;
  std::optional<records::EntrantId> red;  // Or the only one concerned.
  std::optional<records::EntrantId> blue;
  std::optional<records::GameId> game;
  std::optional<std::string> detail;
  std::int64_t number = 0;  // The store gives it.
};

// Adds it, or replaces the one with its number.
void put_loss(Database& database, const Loss& loss);
void remove_loss(Database& database, const Loss& loss);

// These also read a database from before the table.
std::vector<Loss> losses_of(Database& database, LossKind kind);
std::vector<Loss> losses_after(Database& database, std::int64_t number, std::size_t most);
std::int64_t count_losses(Database& database, std::optional<LossKind> kind = std::nullopt);
bool has_loss(Database& database, const Loss& loss);

// These have the names that the events and the players have now.
protocol::LossesPage losses_page(Database& database, std::int64_t after);
// The first few, as sentences. One that names a missing folder leads.
std::vector<std::string> sentences_on_losses(Database& database, std::size_t most);
// "Friday Cup (e2), round 3, board 4, Riya (p7) v Asif (p9): the result may be lost."
std::string sentence_on(Database& database, const Loss& loss);

}  // namespace battisi::store
