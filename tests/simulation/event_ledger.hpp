// The simulation's auditor for events and ratings. It goes by the games and results on disk, and
// throws when anything else that is stored or shown does not follow from them.
#pragma once

#include "server/scoring/rating_table.hpp"
#include "tests/simulation/ledger.hpp"
#include "tests/support/memory_store.hpp"

namespace battisi::test {

class EventLedger {
 public:
  explicit EventLedger(const MemoryStore& disk) : disk_(disk) {}

  // Once it is on disk, and again when the referee has heard of all that is there.
  void committing(const records::Save& save);
  void heard() { is_disk_ahead_ = false; }

  // True if it could be checked.
  bool shown(const protocol::AnyMessage& message) const;

 private:
  // A rated game, or a result on a real board.
  struct Rated {
    records::GameId game;
    records::EventId event{};
    records::Slot place;

    bool operator==(const Rated&) const = default;
  };

  void check_rated_games(const records::Write& write) const;
  void allow_undoing(const records::AuditEntry& entry);
  void note_rated(const records::Write& write);
  void check_event(const records::EventRecord& event) const;
  void check_game_of(const records::EventRecord& event,
                     const records::PairingRecord& pairing) const;
  void check_new_terms_are_listed(const records::EventHeader& event,
                                  const records::Save& save) const;
  void check_nothing_is_undone(const records::EventRecord& event);
  std::vector<records::LedgerEntry> ledger_afresh() const;

  void check(const protocol::StandingsPage& page) const;
  void check(const protocol::RatingHistoryPage& page) const;

  const MemoryStore& disk_;
  std::map<records::EventId, records::EventRecord> before_;
  std::vector<Rated> rated_;             // In the order in which they got their first results.
  std::set<records::GameId> set_aside_;  // Their boards were opened again.
  bool is_disk_ahead_ = false;
};

}  // namespace battisi::test
