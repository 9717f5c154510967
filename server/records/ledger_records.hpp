// The ledger of rated results, from which the ratings are worked out.
#pragma once

#include <map>

#include "battisi/protocol/tournaments.hpp"
#include "server/records/records.hpp"

namespace battisi::records {

struct LedgerEntry {
  std::int64_t number = 0;  // Rises, with gaps.
  std::string subject;      // A game's id, or a longer word for a game on a real board.
  BySide<PlayerId> players;
  std::optional<protocol::Points> red_score;  // None if it was aborted.
  int season = 1;

  bool operator==(const LedgerEntry&) const = default;
};

// If the ledger has the subject, only its score changes. Its players are never forgotten.
struct RatedResult {
  enum class Kind : std::uint8_t {
    first,
    correction,
    correction_if_present,  // Of a game that is gone, and so may not have counted.
    withdrawal,             // The subject's entry goes, if there is one.
  };
  LedgerEntry entry;
  Kind kind = Kind::first;
};

struct NewSeason {
  int season = 1;
};

// Whom each merged player became. The ledger's entries may still name the old one.
using Successors = std::map<PlayerId, PlayerId>;

struct FoundLedger {
  std::vector<LedgerEntry> entries;
  Successors successors;  // On the first page alone.
};

// In the order of their numbers.
struct LedgerQuery {
  using Answer = FoundLedger;
  std::int64_t after = 0;
  std::size_t most = 0;

  auto operator<=>(const LedgerQuery&) const = default;
};

}  // namespace battisi::records
