// What the operator's commands ask of the database's one writer. Each edit is one transaction of
// bounded size, so a daemon makes it between two commits, and making it again changes nothing more.
#pragma once

#include <variant>
#include <vector>

#include "server/records/storage.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

struct ImportCounts {
  std::int64_t added = 0;
  std::int64_t updated = 0;  // Imported earlier while they were in play, or before a correction.
  std::int64_t known = 0;

  bool operator==(const ImportCounts&) const = default;
};

// Each game is finished and has an `origin`. Its `id` and `rematch` are ignored. A daemon takes as
// many as fit in a few milliseconds, and at least one.
struct ImportGames {
  std::vector<records::GameRecord> games;
};
// From imported games to their rematches, by their ids here.
struct LinkRematches {
  std::vector<std::pair<records::GameId, records::GameId>> links;
};
// Those two do not wait for the disk. This does, for all that came before it.
struct Flush {};

struct DeleteGame {
  records::GameId game;
  std::optional<std::int64_t> entry_before;  // Of the game whose rematch it is.
};
// Without its token a player is deleted, and no name is stored for them again.
struct RevokeToken {
  records::PlayerId player = 0;
  records::Millis now{};  // When their unfinished games are aborted.
};
struct BlankSeats {
  static constexpr std::size_t most = 100;
  Side side = Side::red;
  std::vector<std::int64_t> entries;
};
// It comes last, so that a deletion that was interrupted can be run again.
struct BlankPlayer {
  records::PlayerId player = 0;
};
// Clears the log of what was deleted. It fails rather than wait for a reader.
struct EmptyLog {};

using Edit = std::variant<ImportGames, LinkRematches, Flush, DeleteGame, RevokeToken, BlankSeats,
                          BlankPlayer, EmptyLog>;

struct EditResult {
  ImportCounts counts;
  std::vector<records::GameId> ids;           // Here, of each game that ImportGames took.
  bool was_kept_waiting = false;              // EmptyLog met a reader.
  std::optional<records::Deleted> deleted{};  // For a daemon to forget.
};

// A daemon holds unfinished games in memory, so it refuses to delete them or their players.
enum class Writer : std::uint8_t { daemon, command };

// Throws StoreError, having changed nothing.
EditResult apply_edit(Database& database, Edit edit, Writer writer);

// Has an edit made, by whoever writes.
using Editor = std::function<EditResult(Edit)>;

}  // namespace battisi::store
